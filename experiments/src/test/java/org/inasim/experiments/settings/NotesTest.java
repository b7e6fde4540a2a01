package org.inasim.experiments.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.inasim.experiments.Invocation;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"run", "check", "compare", "sweep"})
  void aKeyThatChoosesTheJobListHasAnEffect(String command) throws IOException {
    Files.writeString(folder.resolve("mix-3.csv"), "model,hosts,steps\nm,2,1\n");
    Path file =
        Files.writeString(
            folder.resolve("scenario.conf"),
            """
            workload { mix = 3, count = 7, jobs = "mix-"${workload.mix}".csv" }
            workload.custom-models.m { parameters = 1000, step-time = 1 ms }
            cluster { down-links = [4], up-links = [1] }
            engine.executor = sequential
            """
                + (command.equals("sweep")
                    ? "sweep.axes = [{ key = workload.mix, values = [3] }]"
                    : ""));
    Invocation done =
        command.equals("check")
            ? Invocation.of(command, file)
            : Invocation.of(command, file, "--out", folder.resolve("out"));
    assertThat(done.succeeds().err())
        .contains("workload.count has no effect")
        .doesNotContain("workload.mix");
  }

  @ParameterizedTest
  @CsvSource({"bert-base-4,true", "m,false"})
  void aModelOfOnesOwnThatNoDrawnJobGetsIsNoted(String drawn, boolean noted) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("scenario.conf"),
            "workload { count = 2, custom-models.m { parameters = 1000, step-time = 1 ms } }");
    String said =
        Invocation.of("check", file, "--set", "workload.models=[" + drawn + "]").succeeds().err();
    assertThat(said.contains("no job gets a model of your own")).isEqualTo(noted);
  }
}
