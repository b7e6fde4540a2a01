package org.inasim.experiments.sweep.work;

import java.util.function.Supplier;
import org.inasim.engine.ActorExecutor;
import org.inasim.engine.ActorLayout;
import org.jspecify.annotations.Nullable;

/** The actor system that a command's runs share, started when one first needs it. */
public final class Actors implements Supplier<ActorExecutor>, AutoCloseable {
  private final int threads;
  private @Nullable ActorExecutor started;

  public Actors(int threads) {
    this.threads = threads;
  }

  public int threads() {
    return threads;
  }

  @Override
  public synchronized ActorExecutor get() {
    // A run that fills the heap may stop the system, and the runs after it are not to blame.
    if (started == null || started.hasStopped()) {
      started = new ActorExecutor(threads, ActorLayout.DOMAIN);
    }
    return started;
  }

  @Override
  public synchronized void close() {
    if (started != null) {
      started.close();
    }
  }
}
