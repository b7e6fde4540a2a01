package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Wording;

/** Refuses substitutions that would copy too much, or build on each other too deeply. */
final class SubstitutionLimits {
  private static final int LONGEST_CHAIN = 200;

  private static final int MOST_COPIED = 16 << 20;

  /** One of the values that were given for a key, without its members. */
  private static final class Definition {
    final List<List<String>> substitutions = new ArrayList<>();
    final String key;
    boolean visited;

    /** In characters. Once visited, with those that its substitutions copy. */
    long length;

    /** How many substitutions it builds on, one upon another. */
    int chain;

    Definition(String key) {
      this.key = key;
    }
  }

  private final Config config;

  /** Each name in a key ends in a dot here, so that a block's members follow it. */
  private final NavigableMap<String, List<Definition>> definitions = new TreeMap<>();

  private long copied;

  SubstitutionLimits(Config config) {
    this.config = config;
  }

  /** Config shows unresolved values only as text, so that is where this finds them. */
  void check() {
    String text = config.root().render(ConfigRenderOptions.concise());
    Deque<Definition> blocks = new ArrayDeque<>();
    Definition current = new Definition("");
    int openLists = 0;
    int end = 0;
    for (Matcher token = HoconLimits.TOKEN.matcher(text); token.find(); end = token.end()) {
      current.length += token.end() - end;
      char first = text.charAt(token.start());
      openLists += first == '[' ? 1 : first == ']' ? -1 : 0;
      if (first == '$') {
        current.substitutions.add(ConfigUtil.splitPath(token.group("path")));
      } else if (openLists == 0 && first == '{') {
        blocks.push(current);
      } else if (openLists == 0 && first == '}') {
        current = blocks.pop();
      } else if (openLists == 0 && token.group("colon") != null) {
        current =
            new Definition(
                blocks.element().key + ConfigUtil.splitPath(token.group("string")).get(0) + ".");
        definitions.computeIfAbsent(current.key, key -> new ArrayList<>()).add(current);
      }
    }
    definitions.values().forEach(ofKey -> ofKey.forEach(definition -> expand(definition, 0)));
  }

  /** Adds to a definition an upper bound on what its substitutions copy. */
  private void expand(Definition definition, int depth) {
    if (definition.visited) {
      return;
    }
    definition.visited = true;
    long added = 0;
    int chain = 0;
    for (List<String> path : definition.substitutions) {
      for (List<Definition> ofKey : sourcesOf(path)) {
        long longest = 0;
        for (Definition source : ofKey) {
          if (depth < LONGEST_CHAIN) {
            expand(source, depth + 1);
          }
          longest = Math.max(longest, source.length);
          chain = Math.max(chain, source.chain + 1);
        }
        added += longest;
        copied += longest;
      }
      if (depth + chain > LONGEST_CHAIN) {
        throw error(
            definition,
            "substitutions and += build on each other more than "
                + LONGEST_CHAIN
                + " deep, which is the limit. Write the value out");
      }
      if (copied > MOST_COPIED) {
        throw error(
            definition,
            "substitutions would copy more than 16 MiB, which is the limit. Look for values that repeat others many times over");
      }
    }
    definition.length += added;
    definition.chain = chain;
  }

  /** The definitions, by key, of the path, of its members, and of the blocks around it. */
  private List<List<Definition>> sourcesOf(List<String> path) {
    List<List<Definition>> sources = new ArrayList<>();
    // In an included file, a path starts with the place of the include, and is also tried without.
    for (int from = 0; from < path.size(); from++) {
      String key = "";
      for (String name : path.subList(from, path.size())) {
        sources.add(definitions.getOrDefault(key, List.of()));
        key += name + ".";
      }
      sources.addAll(definitions.subMap(key, key + Character.MAX_VALUE).values());
    }
    return sources;
  }

  private BadInputException error(Definition definition, String problem) {
    String key = definition.key.substring(0, definition.key.length() - 1);
    ConfigValue value = config.root();
    try {
      for (String name : key.split("\\.", -1)) {
        value = value instanceof ConfigObject block ? block.getOrDefault(name, value) : value;
      }
    } catch (ConfigException.NotResolved e) {
      // The enclosing block's line will do.
    }
    return new BadInputException(
        Source.of(value.origin()).label() + ": " + Wording.quote(key) + ": " + problem + ".");
  }
}
