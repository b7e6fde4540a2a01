package org.inasim.model.metrics;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** For how long hosts and GPUs have jobs. */
final class HostUse {
  private final int gpusPerHost;
  private final Sum wholeHosts = new Sum();
  private final Sum gpus = new Sum();
  private final Int2ObjectMap<List<Intervals>> bySharedHost = new Int2ObjectOpenHashMap<>();

  HostUse(int gpusPerHost) {
    this.gpusPerHost = gpusPerHost;
  }

  /** Adds the last so many nanoseconds that a job ran. */
  void add(JobResult job, long nanos) {
    gpus.add(nanos, job.spec().ranks(gpusPerHost));
    if (!job.spec().sharesHost(gpusPerHost)) {
      wholeHosts.add(nanos, job.spec().hosts());
    } else if (nanos > 0) {
      Intervals span = new Intervals();
      span.add(job.until() - nanos, job.until());
      span.close();
      bySharedHost.computeIfAbsent(job.hosts().getInt(0), host -> new ArrayList<>()).add(span);
    }
  }

  /** Puts the shares of all the hosts' time, which is given. */
  void putInto(ResultValues values, BigInteger hostNanos) {
    BigInteger busy = wholeHosts.weighted();
    for (List<Intervals> spans : bySharedHost.values()) {
      busy = busy.add(BigInteger.valueOf(Intervals.union(spans)));
    }
    values.put(ResultKey.HOST_UTILIZATION, Sum.ratio(busy, hostNanos));
    values.put(
        ResultKey.GPU_UTILIZATION,
        Sum.ratio(gpus.weighted(), hostNanos.multiply(BigInteger.valueOf(gpusPerHost))));
  }
}
