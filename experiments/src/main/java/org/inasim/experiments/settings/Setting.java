package org.inasim.experiments.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.inasim.experiments.input.BadInputException;
import org.inasim.experiments.input.Decimals;
import org.inasim.experiments.input.InputFiles;
import org.inasim.experiments.input.Wording;

/**
 * One value of a resolved configuration, read as the type that it should have. Every method throws
 * a {@link BadInputException} that gives the file, the line, the key and what would be right.
 */
public final class Setting {
  /** The longest duration, and the latest simulated time: about 146 years. */
  public static final long MOST_NANOS = 1L << 62;

  private static final String UNLIMITED = "unlimited";

  private final String key;
  private final ConfigValue value;

  /** The values that were read as paths, by key, shared by all settings under one root. */
  private final Map<String, Path> paths;

  private Setting(String key, ConfigValue value, Map<String, Path> paths) {
    this.key = key;
    this.value = value;
    this.paths = paths;
  }

  public static Setting root(Config resolved) {
    return new Setting("", resolved.root(), new ConcurrentHashMap<>());
  }

  /** The full key, such as {@code workload.jobs[2].hosts}. */
  public String key() {
    return key;
  }

  public ConfigValue value() {
    return value;
  }

  /** A member of this block, which must be there. */
  public Setting get(String name) {
    return find(name).orElseThrow(() -> error(name + " is missing"));
  }

  public Optional<Setting> find(String name) {
    String full = key.isEmpty() ? name : key + "." + name;
    return Optional.ofNullable(block().get(name)).map(member -> new Setting(full, member, paths));
  }

  /** This block, with the members of another where it has none of its own. */
  Setting over(ConfigValue fallback) {
    return new Setting(key, value.withFallback(fallback), paths);
  }

  /** The names in this block, sorted. */
  public List<String> names() {
    return block().keySet().stream().sorted().toList();
  }

  /** The values at any depth within this block that are not blocks, sorted by key. */
  Stream<Setting> leaves() {
    return isBlock() ? names().stream().map(this::get).flatMap(Setting::leaves) : Stream.of(this);
  }

  /** Refuses any member of this block but these. */
  public void allowOnly(List<String> known) {
    for (String name : names()) {
      if (!known.contains(name)) {
        throw get(name).error("unknown key. " + Wording.choices(name, known));
      }
    }
  }

  private ConfigObject block() {
    if (value instanceof ConfigObject block) {
      return block;
    }
    throw expected("a block in braces");
  }

  /** The items of a list, of which there must be at least one. */
  public List<Setting> list() {
    if (!(value instanceof ConfigList list) || list.isEmpty()) {
      throw expected("a list of one or more items in square brackets");
    }
    // A view, since a key for each of millions of items would take more memory than they do.
    return new AbstractList<>() {
      @Override
      public Setting get(int index) {
        return new Setting(key + "[" + index + "]", list.get(index), paths);
      }

      @Override
      public int size() {
        return list.size();
      }
    };
  }

  /** The items of a list that may be empty. */
  public List<Setting> listOrNone() {
    return value instanceof ConfigList list && list.isEmpty() ? List.of() : list();
  }

  public boolean isSet() {
    return value.valueType() != ConfigValueType.NULL;
  }

  public boolean isBlock() {
    return value instanceof ConfigObject;
  }

  public boolean isList() {
    return value instanceof ConfigList;
  }

  /** Whether the value comes from {@code reference.conf}. */
  public boolean isDefault() {
    return Source.of(value.origin()).isDefault();
  }

  public boolean is(String word) {
    return written().equals(word);
  }

  public boolean isUnlimited() {
    return is(UNLIMITED);
  }

  /** A single value as it was written, so that no digit is lost; empty for any other. */
  String written() {
    if (value.valueType() == ConfigValueType.STRING) {
      return (String) value.unwrapped();
    }
    return isSet() && !isBlock() && !isList() ? value.atKey("v").getString("v") : "";
  }

  /** Text that is not empty. {@code expected} says in words what it should be. */
  public String text(String expected) {
    if (written().isBlank()) {
      throw expected(expected);
    }
    return written();
  }

  public boolean flag() {
    return switch (written()) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false");
    };
  }

  public long count(long min, long max) {
    return count(min, max, "");
  }

  private long count(long min, long max, String otherwise) {
    return Decimals.parse(written().strip())
        .filter(number -> Decimals.isCount(number, min, max))
        .orElseThrow(() -> expected(Decimals.describeCount(min, max) + otherwise))
        .longValueExact();
  }

  /** A count, or {@code meaning} if the value is {@code word}. */
  public long countOr(String word, long meaning, long min, long max) {
    return is(word) ? meaning : count(min, max, ", or " + word);
  }

  /** A count from 1 up, or {@link Integer#MAX_VALUE} for {@code unlimited}. */
  public int limit() {
    return (int) countOr(UNLIMITED, Integer.MAX_VALUE, 1, 1_000_000_000);
  }

  public double number(double min, double max) {
    return Decimals.parse(written().strip())
        .map(number -> Double.parseDouble(number.toString()))
        .filter(number -> number >= min && number <= max)
        .orElseThrow(() -> expected("a number from " + plain(min) + " to " + plain(max)));
  }

  /** A number from 0 to 1, which may be written as a percentage. */
  public double fraction() {
    String text = written().strip();
    boolean percent = text.endsWith("%");
    return Decimals.parse(percent ? text.substring(0, text.length() - 1).strip() : text)
        .map(number -> percent ? number.scaleByPowerOfTen(-2) : number)
        .map(number -> Double.parseDouble(number.toString()))
        .filter(number -> number >= 0 && number <= 1)
        .orElseThrow(() -> expected("a number from 0 to 1, or a percentage such as 5%"));
  }

  private static String plain(double number) {
    return Math.abs(number) > 1e18
        ? Double.toString(number)
        : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** A duration in nanoseconds, which may be 0. */
  public long duration() {
    return whole(Quantity.DURATION, "a whole number of nanoseconds from 0 ns to 146 years");
  }

  /** A duration in nanoseconds, from 0 up to {@code most}, which is written like one. */
  public long duration(String most) {
    if (duration() > nanos(most)) {
      throw expected("at most " + most);
    }
    return duration();
  }

  /** A duration from {@code least} to {@code most}, or nothing if the value is {@code word}. */
  public OptionalLong durationOr(String word, String least, String most) {
    if (is(word)) {
      return OptionalLong.empty();
    }
    BigDecimal amount =
        Quantity.DURATION
            .parse(written())
            .orElseThrow(() -> expected(Quantity.DURATION.description() + ", or " + word));
    if (!Decimals.isCount(amount, nanos(least), nanos(most))) {
      throw expected(
          "a whole number of nanoseconds from " + least + " to " + most + ", or " + word);
    }
    return OptionalLong.of(amount.longValueExact());
  }

  private static long nanos(String duration) {
    return Quantity.DURATION.parse(duration).orElseThrow().longValueExact();
  }

  public long bytes() {
    return whole(Quantity.SIZE, "a whole number of bytes from 0 B up");
  }

  /** A rate in bytes a second. */
  public double rate() {
    double rate = Double.parseDouble(amount(Quantity.RATE).toString());
    if (rate < 0.125 || rate > 1e18) {
      throw expected("a rate from 1 bit/s to 1000000 TB/s");
    }
    return rate;
  }

  private long whole(Quantity kind, String range) {
    BigDecimal amount = amount(kind);
    if (!Decimals.isCount(amount, 0, MOST_NANOS)) {
      throw expected(range);
    }
    return amount.longValueExact();
  }

  private BigDecimal amount(Quantity kind) {
    return kind.parse(written()).orElseThrow(() -> expected(kind.description()));
  }

  /** The option with this name. Messages list the names in the map's order. */
  public <T> T choice(Map<String, T> options) {
    String name = text("one of " + String.join(", ", options.keySet()));
    T chosen = options.get(name);
    if (chosen == null) {
      throw error(Wording.unknown(name, options.keySet()));
    }
    return chosen;
  }

  /** One of these names. */
  public String oneOf(List<String> names) {
    Map<String, String> options = new LinkedHashMap<>();
    names.forEach(name -> options.put(name, name));
    return choice(options);
  }

  /** The constant with this name, written in lower case with hyphens. */
  public <E extends Enum<E>> E choice(Class<E> type) {
    Map<String, E> options = new LinkedHashMap<>();
    for (E option : type.getEnumConstants()) {
      options.put(Wording.key(option), option);
    }
    return choice(options);
  }

  /** A path, made absolute from the file that names it, or else from the working directory. */
  public Path path() {
    String name = text("a path");
    try {
      Path named =
          name.startsWith("~/")
              ? Path.of(System.getProperty("user.home"), name.substring(2))
              : Path.of(name);
      Path path = InputFiles.locate(Source.of(value.origin()).folder().resolve(named));
      paths.put(key, path);
      return path;
    } catch (InvalidPathException e) {
      throw expected("a path");
    }
  }

  /** What {@link #path} gave, if it has been called. */
  Optional<Path> pathIfRead() {
    return Optional.ofNullable(paths.get(key));
  }

  /** Parses the file at {@link #path}, unless that was done before. */
  public <T> T file(InputFiles files, Class<T> type, InputFiles.Parser<T> parser) {
    try {
      return files.read(path(), type, parser);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** The same for a file that takes many times its size once parsed. */
  <T> T smallFile(InputFiles files, Class<T> type, InputFiles.Parser<T> parser) {
    try {
      return files.readSmall(path(), type, parser);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private BadInputException unreadable(IOException cause) {
    return error("cannot read " + Wording.file(path()) + ": " + Wording.reason(cause));
  }

  /** The file, line and key, with which messages about this value start. */
  public String where() {
    return Source.of(value.origin()).label() + (key.isEmpty() ? "" : ": " + key);
  }

  public BadInputException error(String problem) {
    return new BadInputException(where() + ": " + problem + (problem.endsWith("?") ? "" : "."));
  }

  public BadInputException expected(String expected) {
    String found =
        switch (value.valueType()) {
          case OBJECT -> "a block";
          case LIST -> ((ConfigList) value).isEmpty() ? "an empty list" : "a list";
          case NULL -> "null";
          default -> Wording.quote(written());
        };
    return error("expected " + expected + ", but found " + found);
  }
}
