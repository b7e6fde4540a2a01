package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigValue;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.TextDecoder;

/** Refuses HOCON on which Config would fill the stack or the heap, or work for minutes. */
public final class HoconLimits {
  private static final int DEEPEST = 100;
  private static final int MOST_REOPENINGS = 5_000;
  private static final int MOST_BESIDE_SUBSTITUTION = 100_000;
  private static final String TOO_DEEP =
      ": blocks, lists and dotted keys nest more than " + DEEPEST + " deep, which is the limit.";

  private static final Pattern LONG_KEY = Pattern.compile("(?:\\.[\\w\"-]++){" + DEEPEST + "}");

  /** A line such as {@code vars.a = 1}, for which Config copies all that {@code vars} holds. */
  private static final Pattern REOPENING =
      Pattern.compile("(?m)^\\h*+\"?(\\p{L}[\\w-]*+)\"?(?:\\.[^=:{\\n]*+[=:{]|\\h*+[=:]?\\h*+\\{)");

  private static final String QUOTED = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?";

  /**
   * A bracket, the last separator before a value, a string, a comment or a substitution. Config
   * renders every key as a string and a colon.
   */
  static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "[\\[\\]{}]",
              "[,\\n](?=\\h*+[^\\s,#/])",
              "\"\"\"(?s:.*?)(?:\"{3,}+|\\z)",
              "(?<string>" + QUOTED + ")(?<colon>:)?",
              "(?:#|//)[^\\n]*+",
              "\\$\\{\\??(?<path>(?:" + QUOTED + "|[^}\"$\\n]++)*+)}"));

  private HoconLimits() {}

  /** Returns the text or key, if it is fit to be parsed. {@code where} names it in messages. */
  public static String checkText(String text, String where) {
    if (text.indexOf(0) >= 0) {
      throw new BadInputException(where + TextDecoder.NOT_TEXT);
    }
    if (LONG_KEY.matcher(text).find()) {
      throw new BadInputException(where + TOO_DEEP);
    }
    Map<String, Integer> counts = new HashMap<>();
    for (Matcher line = REOPENING.matcher(text); line.find(); ) {
      if (counts.merge(line.group(1), 1, Integer::sum) > MOST_REOPENINGS) {
        throw new BadInputException(
            where
                + ": too many keys start with the same word: 5,000 is the limit. Put them in one block, as in vars { a = 1, b = 2 }, instead of repeating vars.");
      }
    }
    return text;
  }

  /** What {@code parser} makes of the text, though it may be given the text in pieces. */
  static Config parse(String text, String where, Function<String, Config> parser) {
    try {
      return checkDepth(new HoconPieces(checkText(text, where), where, parser).parse());
    } catch (StackOverflowError e) {
      throw new BadInputException(where + TOO_DEEP, e);
    }
  }

  static Config resolve(Config config, ConfigResolveOptions options) {
    if (config.isResolved()) {
      return config;
    }
    try {
      new SubstitutionLimits(config).check();
      return checkDepth(config.resolve(options));
    } catch (StackOverflowError e) {
      throw new BadInputException(Source.of(config.origin()).label() + TOO_DEEP, e);
    }
  }

  private static Config checkDepth(Config config) {
    checkDepth(config.root(), 0);
    return config;
  }

  private static void checkDepth(ConfigValue value, int depth) {
    if (depth > DEEPEST) {
      throw new BadInputException(Source.of(value.origin()).label() + TOO_DEEP);
    }
    try {
      Collection<ConfigValue> members =
          value instanceof ConfigObject block
              ? block.values()
              : value instanceof ConfigList list ? list : List.of();
      // To resolve one member, Config records them all, at a cost that grows with their square.
      if (members.size() > MOST_BESIDE_SUBSTITUTION && !value.atKey("value").isResolved()) {
        throw new BadInputException(
            Source.of(value.origin()).label()
                + ": a block or a list that holds a substitution has more than 100,000 members, which is the limit. Write the value out.");
      }
      members.forEach(member -> checkDepth(member, depth + 1));
    } catch (ConfigException.NotResolved e) {
      // This block is checked once it is resolved.
    }
  }
}
