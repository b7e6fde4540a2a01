package org.inasim.model.run;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.inasim.model.metrics.ReferenceTimes;
import org.jspecify.annotations.Nullable;

/** A reference run that is made when it is asked for, unless it was started on a thread before. */
final class Replay implements AutoCloseable {
  private final FutureTask<ReferenceTimes> task;
  private @Nullable Thread thread;

  Replay(Supplier<ReferenceTimes> run) {
    this.task = new FutureTask<>(run::get);
  }

  void start() {
    thread = new Thread(task, "inasim-reference");
    thread.setDaemon(true);
    thread.start();
  }

  ReferenceTimes get() {
    task.run();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was cancelled");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw e.getCause() instanceof Error error ? error : new AssertionError(e);
    }
  }

  /** Ends a run that nobody needs, and waits for its thread. */
  @Override
  public void close() {
    task.cancel(true);
    boolean interrupted = false;
    while (thread != null && thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
