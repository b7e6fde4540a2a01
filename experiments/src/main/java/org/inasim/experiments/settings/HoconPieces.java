package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.inasim.experiments.input.BadInputException;

/**
 * Holds a text to the limits on its size, and parses its long lists piece by piece. Config keeps
 * every token of a text until it is done, which for 20 MB of jobs is more than a gigabyte.
 */
final class HoconPieces {
  private static final int MOST_VALUES = 4_000_000;

  private static final int MOST_SUBSTITUTIONS = 20_000;

  private static final int MOST_AT_ONCE = 4 << 20;

  private static final int PIECE = 1 << 19;

  /** Starts the text that stands in for a list. No file that is parsed has this character. */
  private static final String MARK = "\0";

  private final String text;
  private final String where;
  private final Function<String, Config> parser;

  /** For each long list, where its pieces start and end. */
  private final List<List<Integer>> lists = new ArrayList<>();

  private int restored;
  private int values;
  private int substitutions;

  HoconPieces(String text, String where, Function<String, Config> parser) {
    this.where = where;
    this.text = text;
    this.parser = parser;
  }

  /** What the parser would make of the whole text, with the same lines in its origins. */
  Config parse() {
    Config rest = parseAtOnce(withoutLongLists());
    Config whole = lists.isEmpty() ? rest : restore(rest.root()).toConfig();
    // A list that is joined to another, or overridden, cannot be put back.
    return restored == lists.size() ? whole : parseAtOnce(text);
  }

  /** A string or a comment is one token, however long, and so counts as one character. */
  private Config parseAtOnce(String piece) {
    int size = piece.length();
    for (Matcher token = HoconLimits.TOKEN.matcher(piece); size > MOST_AT_ONCE && token.find(); ) {
      size -= token.end() - token.start() - 1;
    }
    if (size > MOST_AT_ONCE) {
      throw tooMany(
          "4 MiB of settings outside long lists",
          "A list that is joined to another, overridden, or within a list counts too");
    }
    return parser.apply(piece);
  }

  private void count(char token) {
    if (",\n[{".indexOf(token) >= 0 && ++values > MOST_VALUES) {
      throw tooMany("4 million values", "Put jobs in a CSV file, and name it in workload.jobs");
    } else if (token == '$' && ++substitutions > MOST_SUBSTITUTIONS) {
      throw tooMany("20,000 substitutions", "Write the values out");
    }
  }

  private BadInputException tooMany(String limit, String advice) {
    return new BadInputException(
        where + ": there are more than " + limit + ", which is the limit. " + advice + ".");
  }

  private String withoutLongLists() {
    StringBuilder rest = new StringBuilder();
    List<Integer> cuts = new ArrayList<>();
    int copied = 0;
    int depth = 0;
    for (Matcher token = HoconLimits.TOKEN.matcher(text); token.find(); ) {
      char first = text.charAt(token.start());
      count(first);
      if (depth == 0) {
        depth = first == '[' ? 1 : 0;
        cuts.clear();
        cuts.add(token.end());
      } else if (first == '[' || first == '{') {
        depth++;
      } else if (first == ']' || first == '}') {
        if (--depth == 0 && cuts.size() > 1) {
          cuts.add(token.start());
          rest.append(text, copied, cuts.get(0));
          rest.append(quoted(MARK + lists.size(), lineBreaks(cuts.get(0), token.start())));
          lists.add(List.copyOf(cuts));
          copied = token.start();
        }
      } else if (depth == 1
          && (first == ',' || first == '\n')
          && token.end() - cuts.get(cuts.size() - 1) > PIECE) {
        cuts.add(token.end());
      }
    }
    return rest.append(text, copied, text.length()).toString();
  }

  private List<ConfigValue> items(List<Integer> cuts) {
    List<ConfigValue> items = new ArrayList<>();
    int linesAbove = lineBreaks(0, cuts.get(0));
    for (int i = 1; i < cuts.size(); i++) {
      String piece = text.substring(cuts.get(i - 1), cuts.get(i));
      Config parsed =
          parseAtOnce("above = " + quoted("", linesAbove) + ", items = [" + piece + "]");
      items.addAll(parsed.getList("items"));
      linesAbove += lineBreaks(cuts.get(i - 1), cuts.get(i));
    }
    return items;
  }

  /** One string that takes up lines, so that what follows keeps its line. */
  private static String quoted(String start, int lineBreaks) {
    return "\"\"\"" + start + "\n".repeat(lineBreaks) + "\"\"\"";
  }

  private int lineBreaks(int from, int to) {
    return (int) IntStream.range(from, to).filter(at -> text.charAt(at) == '\n').count();
  }

  private ConfigObject restore(ConfigObject block) {
    ConfigObject whole = block;
    for (Map.Entry<String, ConfigValue> member : block.entrySet()) {
      int before = restored;
      ConfigValue value = restoreMember(member.getValue());
      whole = restored == before ? whole : whole.withValue(member.getKey(), value);
    }
    return whole;
  }

  private ConfigValue restoreMember(ConfigValue value) {
    try {
      if (value instanceof ConfigObject block) {
        return restore(block);
      } else if (value instanceof ConfigList list
          && list.size() == 1
          && list.get(0).unwrapped() instanceof String name
          && name.startsWith(MARK)) {
        restored++;
        List<ConfigValue> items = items(lists.get(Integer.parseInt(name.substring(1).strip())));
        return ConfigValueFactory.fromIterable(items).withOrigin(list.origin());
      }
    } catch (ConfigException.NotResolved e) {
      // Config does not show what such a value holds.
    }
    return value;
  }
}
