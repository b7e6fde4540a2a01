package org.inasim.experiments.sweep.plan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.inasim.experiments.output.Numbers;
import org.inasim.experiments.settings.NetworkSettings;
import org.inasim.experiments.settings.Settings;
import org.inasim.experiments.sweep.store.Manifest;

/** What the user should know of a sweep's points, though nothing is wrong with them. */
final class PlanNotes {
  private static final int MOST_NOTES = 10;

  private final Grid grid;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, Grid.Cell> seen = new HashMap<>();
  private final Set<Boolean> networks = new HashSet<>();
  private final Set<String> ofOtherNetwork = new LinkedHashSet<>();
  private boolean twins;
  private long unpaired;

  PlanNotes(Grid grid) {
    this.grid = grid;
  }

  void add(Grid.Cell cell, Manifest.Point point, Settings settings) {
    networks.add(NetworkSettings.isShared(settings.root()));
    for (String note : settings.notes()) {
      boolean unused = NetworkSettings.notesOnUnusedKeys(settings.root()).contains(note);
      (unused ? ofOtherNetwork : notes).add(note);
    }
    Grid.Cell twin = seen.putIfAbsent(point.digest() + point.seed(), cell);
    if (twin != null && !twins) {
      twins = true;
      notes.add(
          "Some points have the same settings, and share their runs: (%s) and (%s)."
              .formatted(grid.describe(twin), grid.describe(cell)));
    }
    unpaired += point.baseline() == Manifest.Point.NO_BASELINE ? 1 : 0;
  }

  List<String> all(boolean hasBaseline) {
    Set<String> all = new LinkedHashSet<>(notes);
    // A sweep over both networks rightly has settings for each.
    if (networks.size() == 1) {
      all.addAll(ofOtherNetwork);
    }
    if (unpaired > 0 && hasBaseline) {
      all.add(
          Numbers.grouped(unpaired)
              + " of the points have no differences, since their baseline is not in the sweep.");
    }
    return all.stream().limit(MOST_NOTES).toList();
  }
}
