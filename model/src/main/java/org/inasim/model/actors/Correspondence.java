package org.inasim.model.actors;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.inasim.api.Peer;

/**
 * Whom a communicator's protocol may send to. It is tied to just those, so that no protocol can
 * reach into another domain, and results don't depend on how the run is divided.
 */
final class Correspondence {
  private static final Comparator<Messenger> BY_NUMBER = Comparator.comparingInt(Messenger::number);

  private IntList group = IntList.of();
  private List<Messenger> members = List.of();

  /** The members of groups that it has left while it was settling the current all-reduce. */
  private final List<Messenger> earlier = new ArrayList<>(0);

  private List<Peer> peers = List.of();
  private final List<Negotiator.Asked> unanswered = new ArrayList<>(0);

  void join(IntList numbers, List<Messenger> messengers, boolean settling) {
    if (settling) {
      earlier.addAll(members);
    }
    group = numbers;
    members = messengers;
  }

  /** Takes the numbers of those that the policy must hear from. Returns whether they are others. */
  boolean choosePeers(int[] numbers) {
    List<Peer> before = peers;
    Peer[] chosen = new Peer[numbers.length];
    Arrays.setAll(chosen, i -> members.get(group.indexOf(numbers[i])));
    peers = List.of(chosen);
    return !peers.equals(before);
  }

  List<Peer> peers() {
    return peers;
  }

  int groupSize() {
    return group.size();
  }

  /** The first job of the group, after which the controller names it. */
  Messenger head() {
    return members.get(0);
  }

  boolean reaches(Messenger peer) {
    int place = Collections.binarySearch(members, peer, BY_NUMBER);
    return (place >= 0 && members.get(place).equals(peer)) || earlier.contains(peer);
  }

  void onSettled() {
    earlier.clear();
  }

  /** Notes a question, and returns whether it is new. */
  boolean receive(Negotiator.Asked question) {
    for (int i = 0; i < unanswered.size(); i++) {
      if (unanswered.get(i).repeats(question)) {
        return false;
      }
    }
    return unanswered.add(question);
  }

  /** Returns whether the question was still open. */
  boolean answer(Negotiator.Asked question) {
    return unanswered.remove(question);
  }

  boolean owesAnswers() {
    return !unanswered.isEmpty();
  }

  boolean owesAnswer(Messenger peer) {
    return unanswered.stream().anyMatch(question -> question.from().equals(peer));
  }

  void tie(DomainTies ties, Messenger self) {
    unanswered.forEach(question -> ties.tie(self, question.from()));
  }
}
