package org.inasim.model.network;

/** The network during one run. */
@FunctionalInterface
public interface Fabric {
  /** A job's hosts on the network. */
  @FunctionalInterface
  interface Attachment {
    Connection connect(HostGroups groups);
  }

  /**
   * Attaches a job's hosts, which are in ascending order. A job that moves is attached anew.
   *
   * @param overlapping whether its own collectives can run at once, and so slow each other
   */
  Attachment attach(int job, int[] hosts, boolean overlapping);

  /** The same network with no job on it, and no limit on slots. */
  default Fabric idle() {
    return this;
  }
}
