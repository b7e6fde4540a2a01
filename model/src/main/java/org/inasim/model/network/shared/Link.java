package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link, or a switch's adder (its aggregation unit): a capacity that transfers
 * share. A <em>bundle</em> stands for parallel links that its transfers load alike, so that a
 * sprayed flow joins one and not each.
 *
 * <p>Its lists are kept in order, so that rounding does not depend on who came first.
 */
final class Link {
  /** The whole capacity. Demands are fixed-point, so that removing one exactly undoes adding it. */
  static final long FULL = 1L << 40;

  /** The level of its lower end, or of the switch. */
  final int level;

  /** The block of hosts below that end or switch. Only jobs with hosts there can use it. */
  final int block;

  /** Its number within its level, which is negative for an adder. */
  final int number;

  final double rate;

  /** How many links it stands for, whose numbers lie two apart. */
  final int width;

  /** The bundle that it is part of, whose transfers cross it too. */
  final @Nullable Link bundle;

  final LinkGroup group;

  /** The links of this bundle that have transfers of their own. */
  Link[] busyMembers = {};

  int busyCount;

  /** The transfers on it, with the share of it that each takes at full speed. */
  Share[] shares = {};

  double[] uses = {};
  int count;
  private long demand;

  /** The share of its capacity that they take at their speeds. */
  double load;

  /** For {@link MaxMin}: how many transfers have it as their bottleneck, and at what level. */
  int held;

  double waterLevel;

  /** For {@link Priority}: what the transfer that is being served wants of it. */
  double wanted;

  /** Whether the current {@link Reallocation} is yet to look at it, sooner or later. */
  boolean included;

  boolean suspect;

  /** A link or an adder that is in no bundle, or else a bundle. */
  Link(int level, int block, int number, double rate, int width, LinkGroup group) {
    this(level, block, number, rate, width, group, null);
  }

  private Link(
      int level,
      int block,
      int number,
      double rate,
      int width,
      LinkGroup group,
      @Nullable Link bundle) {
    this.level = level;
    this.block = block;
    this.number = number;
    this.rate = rate;
    this.width = width;
    this.group = group;
    this.bundle = bundle;
  }

  Link newMember(int memberNumber) {
    return new Link(level, block, memberNumber, rate, 1, group, this);
  }

  boolean isAdder() {
    return number < 0;
  }

  void join(Share share, double use) {
    if (bundle != null && count == 0) {
      bundle.addBusy(this);
    }
    if (count == shares.length) {
      shares = Arrays.copyOf(shares, 2 * count + 2);
      uses = Arrays.copyOf(uses, shares.length);
    }
    int place = count++;
    for (; place > 0 && shares[place - 1].number > share.number; place--) {
      shares[place] = shares[place - 1];
      uses[place] = uses[place - 1];
    }
    shares[place] = share;
    uses[place] = use;
    demand += demand(use);
    load += use * share.speed;
  }

  @SuppressWarnings("ReferenceEquality")
  void leave(Share share, double use) {
    int place = 0;
    while (shares[place] != share) {
      place++;
    }
    for (place++; place < count; place++) {
      shares[place - 1] = shares[place];
      uses[place - 1] = uses[place];
    }
    demand -= demand(use);
    load = --count == 0 ? 0 : load - use * share.speed;
    if (bundle != null && count == 0) {
      bundle.removeBusy(this);
    }
  }

  private void addBusy(Link member) {
    busyMembers = ObjectArrays.grow(busyMembers, busyCount + 1);
    int place = busyCount++;
    for (; place > 0 && busyMembers[place - 1].number > member.number; place--) {
      busyMembers[place] = busyMembers[place - 1];
    }
    busyMembers[place] = member;
  }

  private void removeBusy(Link member) {
    for (int place = 0, kept = 0; place < busyCount; place++) {
      if (busyMembers[place].number != member.number) {
        busyMembers[kept++] = busyMembers[place];
      }
    }
    busyCount--;
  }

  boolean isOverfilled() {
    return (bundle == null ? load : load + bundle.load) > 1 + Reallocation.ROUNDING;
  }

  /** Whether its transfers could not all go at full speed. Only such a link slows a transfer. */
  boolean isContended() {
    return demand() > FULL;
  }

  /** The same, for a bundle on any of its links. */
  boolean isContendedAnywhere() {
    for (int m = 0; m < busyCount; m++) {
      if (busyMembers[m].isContended()) {
        return true;
      }
    }
    return isContended();
  }

  static long demand(double use) {
    return (long) (use * FULL);
  }

  private long demand() {
    return bundle == null ? demand : demand + bundle.demand;
  }

  /**
   * The share of its rate that its transfers would take at full speed, less one transfer's {@code
   * use}.
   */
  double demandBesides(double use) {
    return (double) (demand() - demand(use)) / FULL;
  }
}
