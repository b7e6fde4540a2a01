package org.inasim.model.step;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.inasim.model.network.DedicatedNetwork;
import org.inasim.model.network.Host;
import org.inasim.model.network.Network;
import org.inasim.model.workload.CollectiveKind;
import org.inasim.model.workload.ProcessGroups;
import org.inasim.model.workload.Step;
import org.junit.jupiter.api.Test;

class GraphBuilderTest {
  @Test
  void layersWithinHostsFoldIntoOneEdgeAfterAJoin() {
    Network network =
        new DedicatedNetwork(1e9, 0, 2, new Host(4, 1e9, Host.Reduction.GPUS, 1), Set.of());
    ProcessGroups tensor = ProcessGroups.strided(ProcessGroups.Role.TENSOR, 0, 8, 4, 1);
    Step.Builder builder = new Step.Builder(8, 1);
    int local = builder.collective(tensor, CollectiveKind.ALL_GATHER, 400);
    int crossing = builder.collective(ProcessGroups.all(8), CollectiveKind.ALL_GATHER, 800);
    for (int layer = 0; layer < 50; layer++) {
      int compute = builder.compute(0, 10, local, crossing);
      local = builder.collective(tensor, CollectiveKind.ALL_GATHER, 400, compute);
    }
    Step step = builder.build();

    StepGraph graph = GraphBuilder.build(step, network);

    // The start, the collective that crosses hosts, the join and the end.
    assertThat(graph.size()).isEqualTo(4);
    assertThat(graph.length(new long[] {0, 1000, 0, 0}, new double[] {1}))
        .isEqualTo(step.length(place -> place == crossing ? 1000 : 300));
  }
}
