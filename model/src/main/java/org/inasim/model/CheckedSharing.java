package org.inasim.model;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.inasim.api.Decision;
import org.inasim.api.JobStatus;
import org.inasim.api.SharingGroup;
import org.inasim.api.SharingPolicy;
import org.inasim.api.SlotLimits;

/** A job's sharing policy, with its answers checked and its failures put down to it. */
final class CheckedSharing implements SharingPolicy {
  private final PolicyGuard guard;
  private final SharingPolicy policy;
  private final boolean steadyWhenAlone;
  private final boolean everAggregates;

  CheckedSharing(Policies policies, SlotLimits slots, RandomGenerator random) {
    guard = new PolicyGuard("sharing", policies.names().sharing());
    policy = guard.create(() -> policies.sharing().create(slots, random));
    steadyWhenAlone = guard.call(policy::steadyWhenAlone);
    everAggregates = guard.call(policy::everAggregates);
  }

  @Override
  public Decision decide(long now, JobStatus asker, List<? extends JobStatus> peers) {
    Decision decision;
    try {
      decision = policy.decide(now, asker, peers);
    } catch (Throwable thrown) {
      throw guard.threw(thrown);
    }
    if (decision == null) {
      throw guard.wrong("decided null");
    }
    return decision;
  }

  /** In number order. */
  @Override
  public int[] peers(SharingGroup group) {
    int[] named = guard.call(() -> policy.peers(group));
    if (named == null) {
      throw guard.wrong("named null as its peers");
    }
    int[] others = group.others();
    if (Arrays.equals(named, others)) {
      return others;
    }
    int[] peers = named.clone();
    Arrays.sort(peers);
    for (int i = 0, place = 0; i < peers.length; i++) {
      while (place < others.length && others[place] < peers[i]) {
        place++;
      }
      if (place == others.length || others[place] != peers[i]) {
        throw guard.wrong(
            "named job " + peers[i] + " as a peer, which is no other job of its group");
      } else if (i > 0 && peers[i] == peers[i - 1]) {
        throw guard.wrong("named job " + peers[i] + " as a peer twice");
      }
    }
    return peers;
  }

  @Override
  public boolean steadyWhenAlone() {
    return steadyWhenAlone;
  }

  @Override
  public boolean everAggregates() {
    return everAggregates;
  }
}
