package org.inasim.experiments.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.inasim.engine.SimulationException;
import org.junit.jupiter.api.Test;

class CausesTest {
  @Test
  void aTimeThatOverflowsIsExplainedWhereverItIsThrown() {
    Throwable overflow =
        catchThrowable(() -> assertThat(Math.addExact(Long.MAX_VALUE, 1L)).isZero());

    assertThat(Causes.describe(overflow)).contains("292 years").doesNotContain("Exception");
    assertThat(Causes.describe(SimulationException.of("job 0", 5, overflow))).contains("292 years");
  }
}
