package org.inasim.experiments.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.inasim.experiments.Checkout;
import org.inasim.experiments.benchmark.Work.Own;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.plugins.Plugins;
import org.inasim.experiments.settings.Hocon;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The benchmark spells out its scenarios, which must stay those that its labels name. */
class WorkloadsTest {
  private static final Path JOURNAL = Path.of("conf/journal-mina.conf");

  private final Workloads workloads = new Workloads(null, false, Path.of("unused"));

  private static String settings(@Nullable Path file, List<String> assignments) {
    InputFiles files = new InputFiles();
    return Plugins.NONE
        .reader(files)
        .read(new Hocon(files).load(file, assignments))
        .render(Set.of("vars"));
  }

  private static String settings(Own run) {
    List<String> words = run.arguments();
    return settings(
        null,
        IntStream.range(1, words.size())
            .filter(i -> words.get(i - 1).equals("--set"))
            .mapToObj(words::get)
            .toList());
  }

  @Test
  void theJournalsRowsRunItsScenario() {
    assertThat(settings(workloads.journal(16, 1000))).isEqualTo(settings(JOURNAL, List.of()));
    assertThat(settings(workloads.everyMessage(Own.command("run"))))
        .isEqualTo(
            settings(
                JOURNAL, List.of("coordination.protocol=consensus", "engine.fast-forward=false")));
  }

  @Test
  void smallJobsOnSharedLinksAreTheSampleScenario() {
    Path sample = Checkout.shared("faults/results/shared-growth.conf");
    assertThat(settings(workloads.smallJobsOnSharedLinks(200, 4000)))
        .isEqualTo(settings(sample, List.of()));
    assertThat(settings(workloads.smallJobsOnSharedLinks(20, 400)))
        .isEqualTo(settings(sample, List.of("vars.pods=20", "vars.jobs=400")));
  }
}
