package org.inasim.experiments.papers;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Wording;

/** An edition of the MINA paper. */
public enum Edition {
  CONFERENCE,
  JOURNAL;

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Edition named(String key) {
    List<String> keys = Arrays.stream(values()).map(Edition::key).toList();
    if (!keys.contains(key)) {
      throw new BadInputException("--edition: " + Wording.unknown(key, keys) + ".");
    }
    return values()[keys.indexOf(key)];
  }
}
