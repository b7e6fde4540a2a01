package org.inasim.experiments.settings;

import java.util.EnumMap;
import java.util.Map;
import org.inasim.experiments.input.Wording;
import org.inasim.model.workload.transformer.Gpu;
import org.inasim.model.workload.transformer.Gpu.AttentionKernel;
import org.inasim.model.workload.transformer.Precision;

/** Reads the {@code gpu} block. */
final class GpuSettings {
  private GpuSettings() {}

  static Gpu read(Setting gpu) {
    Map<Precision, Double> peaks = new EnumMap<>(Precision.class);
    for (Precision precision : Precision.values()) {
      Setting peak = gpu.get("teraflops").get(Wording.key(precision));
      if (peak.isSet() || precision == Precision.BF16) {
        peaks.put(precision, 1e12 * peak.number(0.001, 1e9));
      }
    }
    Map<AttentionKernel, Double> attention = new EnumMap<>(AttentionKernel.class);
    for (AttentionKernel kernel : AttentionKernel.values()) {
      attention.put(
          kernel, NetworkSettings.share(gpu.get("attention-efficiency").get(Wording.key(kernel))));
    }
    return new Gpu(
        peaks,
        gpu.get("memory").bytes(),
        gpu.get("memory-rate").rate(),
        NetworkSettings.share(gpu.get("matrix-efficiency")),
        attention,
        gpu.get("activation-passes").number(0, 1000),
        gpu.get("weight-passes").number(0, 1000));
  }
}
