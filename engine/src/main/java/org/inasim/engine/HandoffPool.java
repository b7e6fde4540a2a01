package org.inasim.engine;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads behind the actors. The first actor that a running actor wakes runs next on the same
 * thread, so a baton stays on one core with its domain in cache, and passing it takes no lock. A
 * fork-join pool would interleave all domains and wake an idle thread for each pass.
 */
final class HandoffPool extends ThreadPoolExecutor {
  /**
   * After so many handoffs a baton goes to the back of the queue, so that no other task starves.
   * Few windows have as many, since a large domain that waits for small ones ends up running alone.
   */
  private static final int MOST_HANDOFFS = 1 << 22;

  /** Holds its next task in a field, which is quicker to reach than a thread-local. */
  private static final class Runner extends Thread {
    /** The pool whose task it is running, if any. */
    @Nullable HandoffPool pool;

    @Nullable Runnable next;

    Runner(Runnable worker, Thread like) {
      super(worker, like.getName());
      setDaemon(like.isDaemon());
      setContextClassLoader(like.getContextClassLoader());
      setUncaughtExceptionHandler(like.getUncaughtExceptionHandler());
    }
  }

  HandoffPool(int threads, ThreadFactory factory) {
    super(
        threads,
        threads,
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        worker -> new Runner(worker, factory.newThread(worker)));
  }

  @Override
  public void execute(Runnable task) {
    if (Thread.currentThread() instanceof Runner runner
        && runner.pool == this
        && runner.next == null) {
      runner.next = task;
    } else {
      super.execute(() -> run(task));
    }
  }

  private void run(Runnable first) {
    Runner runner = (Runner) Thread.currentThread();
    runner.pool = this;
    try {
      first.run();
      for (int passes = 0; runner.next != null && passes < MOST_HANDOFFS; passes++) {
        Runnable task = runner.next;
        runner.next = null;
        task.run();
      }
    } finally {
      runner.pool = null;
      Runnable left = runner.next;
      runner.next = null;
      if (left != null) {
        execute(left);
      }
    }
  }
}
