package org.inasim.engine;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.SpawnProtocol;
import org.slf4j.LoggerFactory;

/**
 * Runs models on Pekko Typed actors, with domains side by side. Starting one takes about a second,
 * so use one for many runs; they may overlap.
 */
public final class ActorExecutor implements Executor, AutoCloseable {
  private final ActorSystem<SpawnProtocol.Command> system;
  private final int threads;
  private final ActorLayout layout;

  public ActorExecutor(int threads, ActorLayout layout) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1: " + threads);
    }
    this.threads = threads;
    this.layout = layout;
    // Pekko logs from several threads as it starts, which SLF4J complains of unless it is up.
    LoggerFactory.getILoggerFactory();
    ClassLoader loader = new ActorsOnlyLoader();
    system =
        ActorSystem.create(
            SpawnProtocol.create(),
            "inasim",
            BootstrapSetup.create(config(threads, loader)).withClassloader(loader));
  }

  private static Config config(int threads, ClassLoader loader) {
    return ConfigFactory.parseMap(Map.of("pekko.actor.default-dispatcher.threads", threads))
        .withFallback(ConfigFactory.parseResources(ActorExecutor.class, "pekko.conf"))
        .withFallback(ConfigFactory.defaultReference(loader));
  }

  @Override
  public <M> Execution run(Model<M> model, long until) {
    return run(model, until, layout, threads);
  }

  /** An executor on the same actor system, for one run at a time on at most so many threads. */
  public Executor sharing(int runThreads, ActorLayout runLayout) {
    return new Executor() {
      @Override
      public <M> Execution run(Model<M> model, long until) {
        return ActorExecutor.this.run(model, until, runLayout, Math.min(runThreads, threads));
      }
    };
  }

  private <M> Execution run(Model<M> model, long until, ActorLayout layout, int runThreads) {
    // With all the threads, the pool itself is the limit.
    int mostDomains = runThreads == threads ? Integer.MAX_VALUE : runThreads;
    Cutoff cutoff = new Cutoff();
    CompletableFuture<Execution> outcome = new CompletableFuture<>();
    CoordinatorActor.Run<M> run =
        new CoordinatorActor.Run<>(model, until, layout, runThreads, mostDomains, cutoff, outcome);
    system.tell(
        new SpawnProtocol.Spawn<>(
            CoordinatorActor.create(run), "", Props.empty(), system.ignoreRef()));
    try {
      return await(outcome);
    } catch (InterruptedException e) {
      cutoff.cancel();
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was cancelled");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SimulationException failure) {
        throw failure;
      }
      throw new IllegalStateException(e);
    }
  }

  private <T> T await(CompletableFuture<T> outcome)
      throws InterruptedException, ExecutionException {
    // A fatal error, such as a full heap, stops the actor system and never completes the outcome.
    while (true) {
      try {
        return outcome.get(1, TimeUnit.SECONDS);
      } catch (TimeoutException e) {
        if (hasStopped() && !outcome.isDone()) {
          throw new IllegalStateException("the actor system stopped during the run", e);
        }
      }
    }
  }

  /** Whether it was closed, or a fatal error has stopped its actor system. */
  public boolean hasStopped() {
    return system.whenTerminated().isCompleted();
  }

  @Override
  public void close() {
    system.terminate();
    system.getWhenTerminated().toCompletableFuture().join();
  }

  /** After {@link #close}, waits for the threads, which Pekko lets end in their own time. */
  public void awaitThreads() {
    // Each actor system gives all its threads a handler of its own.
    Object handler = system.threadFactory().newThread(() -> {}).getUncaughtExceptionHandler();
    boolean interrupted = Thread.interrupted();
    // A pool may start a last thread meanwhile.
    for (List<Thread> left = threadsOf(handler); !left.isEmpty(); left = threadsOf(handler)) {
      try {
        left.get(0).join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** A thread that is exiting has lost its handler and its group, but is still alive. */
  private static List<Thread> threadsOf(Object handler) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                handler.equals(thread.getUncaughtExceptionHandler())
                    || thread.getThreadGroup() == null)
        .toList();
  }
}
