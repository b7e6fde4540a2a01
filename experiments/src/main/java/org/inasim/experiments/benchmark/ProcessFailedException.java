package org.inasim.experiments.benchmark;

/** A process that was to be timed has failed. The message is for users. */
public final class ProcessFailedException extends RuntimeException {
  ProcessFailedException(String message) {
    super(message);
  }
}
