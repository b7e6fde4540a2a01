package org.inasim.experiments.run;

import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.inasim.engine.SimulationException;
import org.inasim.experiments.input.Wording;
import org.inasim.model.PolicyException;

/** Why a run failed, in words. */
public final class Causes {
  /** Ends a message about too small a heap. */
  public static final String HEAP =
      "with "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MiB. Allow more, as in INASIM_JAVA_OPTS=-Xmx8g.";

  public static final String OUT_OF_MEMORY = "out of memory, " + HEAP;

  private Causes() {}

  public static String describe(Throwable failure) {
    String where = failure instanceof SimulationException ? failure.getMessage() + ": " : "";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof PolicyException) {
        return String.valueOf(
            (failure instanceof SimulationException ? failure : cause).getMessage());
      }
      if (cause instanceof OutOfMemoryError) {
        return where + OUT_OF_MEMORY;
      }
      if (cause instanceof ArithmeticException && "long overflow".equals(cause.getMessage())) {
        return "a time passed 2^63 ns (292 years), which is the most that can be counted. Check the network's rates, or use fewer or shorter jobs.";
      }
      if (cause instanceof IOException io) {
        return "cannot write the results: " + Wording.reason(io);
      }
    }
    return failure instanceof SimulationException || failure instanceof CancellationException
        ? String.valueOf(failure.getMessage())
        : failure + ". Set INASIM_LOG=debug to see where.";
  }
}
