package org.inasim.model.step;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.TrainingModel;

/** Keeps a value for each model at each number of GPUs. */
final class BySize<T> {
  private final int gpusPerHost;
  private final IdentityHashMap<TrainingModel, Int2ObjectMap<T>> values = new IdentityHashMap<>();

  BySize(int gpusPerHost) {
    this.gpusPerHost = gpusPerHost;
  }

  T get(JobSpec job, Supplier<T> ifAbsent) {
    return values
        .computeIfAbsent(job.model(), model -> new Int2ObjectOpenHashMap<>())
        .computeIfAbsent(job.ranks(gpusPerHost), (int ranks) -> ifAbsent.get());
  }
}
