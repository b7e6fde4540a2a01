package org.inasim.model.actors;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.inasim.engine.Context;
import org.inasim.model.actors.HostEntity.Broken;
import org.inasim.model.actors.HostEntity.Chunk;
import org.inasim.model.actors.HostEntity.Computed;
import org.inasim.model.actors.HostEntity.Follow;
import org.inasim.model.actors.HostEntity.Go;
import org.inasim.model.actors.HostEntity.Recall;
import org.inasim.model.actors.HostEntity.Sum;
import org.inasim.model.actors.Reduction.Slowest;
import org.inasim.model.allreduce.Attempt;
import org.inasim.model.coordination.MessageKind;
import org.inasim.model.network.StepClock;
import org.jspecify.annotations.Nullable;

/**
 * A host's part in one communicator. It computes, sends its share of each all-reduce when that is
 * ready, and waits for the result. Without aggregation, the first host stands for the hosts' own
 * collective: it collects the others' shares and returns the sum, in the time that the collective
 * takes.
 */
final class HostWork {
  /** Where the host stands with its next all-reduce. */
  private enum Stage {
    COMPUTING,
    READY,
    AWAITING_INSTRUCTION,
    SENT
  }

  /** How the job says to run an all-reduce, and when the host had taken it in. */
  private record Instruction(@Nullable Lease lease, long heardAt) {}

  private final HostEntity host;
  final CommunicatorContext comm;
  private final int rank;
  private final StepClock clock;
  private final Processor processor = new Processor();
  private final Reduction chunks = new Reduction();
  private final Computed computed = new Computed(this);
  private final Deque<Instruction> instructions = new ArrayDeque<>(2);
  private @Nullable HostPlan plan;
  private long planUntil;
  private Stage stage = Stage.COMPUTING;
  private double stretch = 1;
  private long readyAt;
  private int withdrawals;
  private long sentAt;
  private @Nullable Lease sentOn;

  HostWork(HostEntity host, HostEntity.Start start) {
    this.host = host;
    this.comm = start.comm();
    this.rank = start.rank();
    this.clock = start.clock();
  }

  void handle(Message message, Context<Message> context) {
    if (message instanceof Sum sum) {
      onSum(sum, context);

    } else if (message instanceof Chunk chunk) {
      if (chunk.comm().equals(comm)) {
        onChunk(chunk.slowest(), context);
      }
    } else if (message instanceof HostEntity.Due due) {
      clock.moveTo(due.step(), due.stepStart());
      readyAt = context.now();
      onComputed(context);
    } else if (message instanceof Go go) {
      Instruction instruction = new Instruction(go.lease(), occupy(context));
      for (int i = 0; i < go.count(); i++) {
        instructions.add(instruction);
      }
      proceed(context);
    } else if (message instanceof Follow follow) {
      plan = follow.plan();
      planUntil = follow.until();
      proceed(context);
    } else if (message instanceof HostEntity.Carried carried) {
      returnSum(carried.sum(), context);
    } else if (message instanceof Recall) {
      planUntil = 0;

      comm.messenger.setUp(
          context,
          comm.job,
          new CommunicatorAgent.Recalled(clock.serial() + (hasBegun() ? 1 : 0), sentAt));
    } else if (message instanceof HostEntity.Withdraw withdraw) {
      withdrawals++;
      stage = hasBegun() && clock.serial() == withdraw.serial() ? Stage.READY : stage;
    } else if (message instanceof HostEntity.Stop stop) {
      clock.stopAfter(stop.steps());
    } else if (message instanceof Broken broken) {
      if (rank == 0) {
        comm.messenger.local(context, comm.job, context.now(), new CommunicatorAgent.Redo(broken));
      }
      send(null, context.now(), context);
    } else {
      throw message.unexpected();
    }
  }

  private boolean hasBegun() {
    return stage == Stage.AWAITING_INSTRUCTION || stage == Stage.SENT;
  }

  void onComputed(Context<Message> context) {
    if (clock.hasNext()) {
      stage = Stage.READY;
      proceed(context);
    }
  }

  /** The round that starts the job comes first, even if an all-reduce is ready at once. */
  void start(Context<Message> context) {
    if (!comm.inGraph) {
      findReadyTime();
      comm.messenger.setTimer(context, host, readyAt, computed);
    }
  }

  boolean isOfSameJob(HostWork other) {
    return comm.job.equals(other.comm.job);
  }

  private void compute(Context<Message> context) {
    findReadyTime();
    if (readyAt > context.now()) {
      comm.messenger.setTimer(context, host, readyAt, computed);
    } else {
      stage = Stage.READY;
      proceed(context);
    }
  }

  private void findReadyTime() {
    stretch = clock.index() == 0 ? comm.pace.of(clock.step(), rank) : stretch;
    readyAt = clock.nextReady(stretch);
  }

  private void proceed(Context<Message> context) {
    if (stage == Stage.READY && clock.serial() < planUntil) {
      if (plan instanceof HostPlan.Autonomous autonomous) {
        send(autonomous.leaseFor(clock.index()), context.now(), context);
      } else if (plan instanceof HostPlan.Instructed instructed) {
        stage = Stage.AWAITING_INSTRUCTION;
        if (instructed.report() && instructions.isEmpty()) {
          report(instructed.route(), context);
        }
      }
    }
    if (stage == Stage.AWAITING_INSTRUCTION && !instructions.isEmpty()) {
      Instruction instruction = instructions.remove();
      send(instruction.lease(), Math.max(context.now(), instruction.heardAt()), context);
    }
  }

  private void report(InstalledTree route, Context<Message> context) {
    if (route.size() == 0) {
      comm.messenger.local(context, comm.job, context.now(), CommunicatorAgent.Ready.INSTANCE);
    } else {
      TreeEntry leaf = route.leafOf(rank);
      comm.messenger.send(
          context,
          MessageKind.REPORT,
          leaf.at,
          occupy(context),
          1,
          new SwitchEntity.Report(leaf, withdrawals));
    }
  }

  private long occupy(Context<Message> context) {
    long until = processor.occupy(context.now(), comm.overhead);
    if (rank == 0) {
      comm.recorder.hostsBusy(context.now(), until); // Every host of a job gets the same messages.
    }
    return until;
  }

  private void send(@Nullable Lease lease, long start, Context<Message> context) {
    stage = Stage.SENT;
    sentAt = start;
    sentOn = lease;
    int index = clock.index();
    Slowest own =
        new Slowest(index, clock.stepStart(), readyAt, start, stretch, false, withdrawals);
    if (comm.hosts.size() == 1) {
      long end = start + comm.timing.duration(index, lease != null);
      comm.messenger.local(context, host, end, new Sum(own, end, lease));
    } else if (lease == null) {
      long half = comm.carrier == null ? comm.timing.duration(index, false) / 2 : 0;
      sendToHost(0, start, start + half, new Chunk(comm, own), context);
    } else {
      TreeEntry leaf = lease.route.leafOf(rank);
      long arrival = start + lease.route.dataHop(index);
      comm.messenger.sendData(
          context, index, leaf.at, start, arrival, new SwitchEntity.Share(leaf, lease, own));
    }
  }

  private void onChunk(Slowest chunk, Context<Message> context) {
    Slowest all = chunks.add(chunk, comm.hosts.size());
    if (all != null && comm.carrier != null) {
      comm.carrier.carry(all, null, context);
    } else if (all != null) {
      returnSum(
          new Sum(all, all.start() + comm.timing.duration(all.index(), false), null), context);
    }
  }

  private void returnSum(Sum sum, Context<Message> context) {
    for (int other = 0; other < comm.hosts.size(); other++) {
      sendToHost(other, context.now(), sum.end(), sum, context);
    }
  }

  private void sendToHost(
      int other, long departure, long arrival, Message data, Context<Message> context) {
    if (other == rank) {
      comm.messenger.local(context, host, arrival, data);
    } else {
      comm.messenger.sendData(
          context, clock.index(), comm.hosts.get(other), departure, arrival, data);
    }
  }

  private void onSum(Sum sum, Context<Message> context) {
    stage = Stage.COMPUTING;
    clock.complete(sum.end(), sum.slowest().stretch());
    long skipped = 0;
    if (clock.index() == 0
        && !comm.inGraph
        && planUntil == Long.MAX_VALUE
        && plan instanceof HostPlan.Autonomous autonomous
        && autonomous.fastForward()
        && comm.port.isolation().isComplete()) {
      long intact = comm.outages.intactUntil(autonomous.tree(), context.now());
      skipped = autonomous.step().fastForward(clock, Math.min(intact, context.horizon() - 1));
    }
    if (rank == 0) {
      comm.messenger.local(
          context, comm.job, context.now(), new CommunicatorAgent.Done(sum, skipped));
    }
    if (clock.hasNext() && !comm.inGraph) {
      compute(context);
    }
  }

  /** The all-reduce that all of a job's hosts have begun, for when the run has stopped. */
  static @Nullable Attempt underWay(CommunicatorContext comm) {
    HostWork last = null;
    for (HostEntity host : comm.hosts) {
      HostWork work = host.workOf(comm.messenger);
      if (work == null || work.stage != Stage.SENT) {
        return null;
      }
      last = last == null || work.sentAt > last.sentAt ? work : last;
    }
    Lease lease = requireNonNull(last).sentOn;
    // Data on a lease that has lapsed is refused.
    return lease != null && !lease.isHeld()
        ? null
        : Attempt.first(
            last.clock,
            last.stretch,
            last.readyAt,
            last.sentAt,
            lease == null ? null : lease.route.tree);
  }
}
