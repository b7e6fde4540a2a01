package org.inasim.experiments.cli;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.inasim.model.metrics.Observer;
import org.inasim.model.scheduler.Round;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar that shows only on a terminal, and is wiped when it closes. It gives no time left,
 * since jobs and runs differ in cost by orders of magnitude, which shows only as they run.
 */
final class Progress implements AutoCloseable {
  private static final int WIDTH = 79;

  private final PrintWriter err;
  private final @Nullable ProgressBar bar;
  private boolean closed;

  Progress(PrintWriter err, String what, long total) {
    this.err = err;
    bar =
        onTerminal()
            ? new ProgressBarBuilder()
                .setTaskName(what)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(250)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build()
            : null;
  }

  /** Java cannot tell whether standard error is a terminal, so the launcher says. */
  private static boolean onTerminal() {
    return Boolean.getBoolean("inasim.terminal");
  }

  /** Prints a line of news over whatever bar there may be. */
  static void note(PrintWriter err, String news) {
    String wipe = onTerminal() ? "\r" + " ".repeat(WIDTH) + "\r" : "";
    err.println(wipe + "inasim: " + news.replaceAll("\\p{Cc}", "?"));
  }

  void show(long done) {
    if (bar != null) {
      bar.stepTo(done);
    }
  }

  /** Clears the line for a message. The bar comes back below it. */
  void wipe() {
    if (bar != null) {
      draw(" ".repeat(WIDTH) + "\r");
    }
  }

  /** Counts one run's finished jobs, beside those of any others. */
  Observer ofJobs() {
    return new Observer() {
      private long admitted;
      private long shown;

      @Override
      public void onRound(Round round) {
        admitted += round.admitted().size();
        long finished = admitted - round.running().size() - round.paused().size();
        if (bar != null) {
          bar.stepBy(finished - shown);
        }
        shown = finished;
      }
    };
  }

  private synchronized void draw(String line) {
    if (!closed) {
      err.print("\r" + line);
      err.flush();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      synchronized (this) {
        wipe();
        closed = true;
      }
      bar.close();
    }
  }
}
