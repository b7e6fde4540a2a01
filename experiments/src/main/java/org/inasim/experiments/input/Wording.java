package org.inasim.experiments.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pieces of messages about bad input. */
public final class Wording {
  private static final int LONGEST_QUOTE = 80;
  private static final int LONGEST_LIST = 200;
  private static final int MOST_SIMILAR = 5;

  private Wording() {}

  /** The user's text in quotes, cut short and without control characters. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replaceAll("\\p{Cc}", "?") + '"';
  }

  /** The first few of the user's texts in quotes, and how many more there are. */
  public static String quoteAll(Collection<String> texts, int most) {
    return texts.stream().limit(most).map(Wording::quote).collect(Collectors.joining(", "))
        + (texts.size() > most ? " and " + (texts.size() - most) + " more" : "");
  }

  /** The first few lines or items, and then one that says how many more there are. */
  public static List<String> firstFew(List<String> items, int most) {
    String more = "and " + (items.size() - most) + " more";
    return items.size() <= most
        ? items
        : Stream.concat(items.stream().limit(most), Stream.of(more)).toList();
  }

  /** A constant as an option takes it, such as {@code day-first}. */
  public static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Text that may come from users' code, as one line that ends a message. */
  public static String sentence(String text) {
    String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return line.endsWith(".") || line.endsWith("?") ? line : line + ".";
  }

  /** A file's name, from the working directory if it lies below that. */
  public static String file(Path file) {
    Path here = Path.of("").toAbsolutePath();
    return file.startsWith(here) && !file.equals(here)
        ? here.relativize(file).toString()
        : file.toString();
  }

  /** Why a file could not be read or written. */
  public static String reason(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    } else if (e instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is in the way";
    } else if (e instanceof FileSystemException other && other.getReason() != null) {
      return other.getReason();
    }
    return String.valueOf(e.getMessage());
  }

  /**
   * The name that was probably meant, and the known ones: of a long list, only those most like it.
   */
  public static String choices(String given, Collection<String> known) {
    String guess = nearest(given, known).map(name -> "Did you mean " + name + "? ").orElse("");
    String all = String.join(", ", known);
    if (all.length() <= LONGEST_LIST) {
      return guess + "Choose from: " + all;
    }
    String start = given.substring(0, Math.min(given.length(), LONGEST_QUOTE));
    return guess
        + "Of %d names, the most similar are: ".formatted(known.size())
        + known.stream()
            .sorted(Comparator.comparingInt(name -> distance(start, name)))
            .limit(MOST_SIMILAR)
            .collect(Collectors.joining(", "));
  }

  /** Says that a name is none of the known ones, and which those are. */
  public static String unknown(String given, Collection<String> known) {
    return quote(given) + " is unknown. " + choices(given, known);
  }

  /** The known name that {@code given} may be a slip for. */
  public static Optional<String> nearest(String given, Collection<String> known) {
    return known.stream()
        .filter(name -> Math.abs(name.length() - given.length()) <= name.length())
        .min(Comparator.comparingInt(name -> distance(given, name)))
        .filter(name -> distance(given, name) <= Math.max(2, name.length() / 3));
  }

  /** Levenshtein's distance, ignoring case. */
  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.regionMatches(true, i, to, j, 1) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[to.length()];
  }
}
