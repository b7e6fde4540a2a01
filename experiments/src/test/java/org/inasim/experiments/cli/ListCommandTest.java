package org.inasim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.inasim.experiments.Invocation;
import org.junit.jupiter.api.Test;

class ListCommandTest {
  @Test
  void eachSectionHasJustTheNamesThatItsSettingAccepts() {
    List<String> sections = List.of(Invocation.of("list").succeeds().out().split("\\R\\R"));
    assertThat(sections)
        .extracting(ListCommandTest::firstWord)
        .contains(
            "placement.policy",
            "trees.policy",
            "sharing.policy",
            "coordination.protocol",
            "workload.models");
    for (String section : sections) {
      String key = firstWord(section);
      String unknown = key.equals("workload.models") ? "[zzzzzzzzzzzz]" : "zzzzzzzzzzzz";
      String message = Invocation.of("check", "--set", key + "=" + unknown).err();
      List<String> lines = section.lines().skip(1).toList();
      assertThat(lines).allMatch(line -> line.matches("  \\S+ +\\S.{10,}"));
      if (key.equals("workload.models")) {
        assertThat(message).contains("Of " + lines.size() + " names").hasSizeLessThan(330);
      } else {
        assertThat(lines)
            .extracting(ListCommandTest::firstWord)
            .containsExactlyInAnyOrder(
                message.replaceFirst("(?s).*Choose from: (.*?)\\.\\s.*", "$1").split(", ", -1));
      }
    }
  }

  private static String firstWord(String text) {
    return text.strip().split("\\s", 2)[0];
  }
}
