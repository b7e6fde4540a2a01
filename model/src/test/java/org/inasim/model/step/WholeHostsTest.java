package org.inasim.model.step;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.inasim.model.Recording;
import org.inasim.model.Scenarios;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.Host;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.JobSpec;
import org.inasim.model.workload.Profile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WholeHostsTest {
  private static final Profile PROFILE = Scenarios.profile("a", 100, 100, 400);

  private static Recording run(int gpusPerHost, JobSpec job) {
    Host host = new Host(gpusPerHost, 1e9, Host.Reduction.GPUS, 1);
    return new Scenarios()
        .network(new DedicatedNetwork(5e8, 7, 2, host, Set.of(CollectiveKind.ALL_REDUCE)))
        .jobs(List.of(job))
        .run();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 2", "8, 1", "8, 2"})
  void aJobFaresTheSameWhetherItAsksForHostsOrForAllTheirGpus(int gpusPerHost, int hosts) {
    assertThat(
            run(gpusPerHost, JobSpec.ofGpus(PROFILE, hosts * gpusPerHost, gpusPerHost, 3, 0))
                .rows())
        .isEqualTo(run(gpusPerHost, new JobSpec(PROFILE, hosts, 3, 0)).rows());
  }

  @Test
  void onOneHostOfThePapersNetworkOnlyTheLatencyIsLeft() {
    Recording run = run(8, JobSpec.ofGpus(PROFILE, 8, 8, 3, 0));

    assertThat(run.column("jct_ns")).containsExactly(3 * 107L);
    assertThat(run.column("aggregated_all_reduces")).containsExactly(3L);
  }
}
