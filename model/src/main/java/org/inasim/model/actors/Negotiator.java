package org.inasim.model.actors;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.inasim.api.Agent;
import org.inasim.api.Deadlines;
import org.inasim.api.Decision;
import org.inasim.api.JobStatus;
import org.inasim.api.Outcome;
import org.inasim.api.Peer;
import org.inasim.api.Protocol;
import org.inasim.api.SharingPolicy;
import org.inasim.engine.Context;
import org.inasim.model.ScenarioSpec;
import org.inasim.model.allreduce.Status;
import org.inasim.model.coordination.MessageKind;
import org.inasim.model.network.StepClock;
import org.inasim.model.scheduler.Assignment;
import org.inasim.model.time.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * The part of a communicator's agent that settles all-reduces. It carries its protocol's messages,
 * asks the switches for slots, and tells the hosts. It refuses what a protocol may not do.
 */
final class Negotiator implements Agent {
  /** Another job's question. */
  final class Asked implements Protocol.Question {
    private final CommunicatorAgent.Ask ask;

    private Asked(CommunicatorAgent.Ask ask) {
      this.ask = ask;
    }

    boolean repeats(Asked other) {
      return ask.equals(other.ask);
    }

    @Override
    public Messenger from() {
      return ask.from();
    }

    @Override
    public Object content() {
      return ask.content();
    }

    @Override
    public void answer(Object content) {
      require(correspondence.answer(this), "answered a question twice");
      comm.messenger.sendToPeer(
          context(), MessageKind.ANSWER, from(), occupy(), new CommunicatorAgent.Incoming(content));
    }
  }

  /** A round waits for all that is settled, so a protocol can't settle without end. */
  private static final int MOST_STEPS_AHEAD = 2;

  final CommunicatorContext comm;
  final SharingPolicy policy;
  final CheckedProtocol protocol;
  final SlotRequester requester;
  final Watchdog watchdog;
  private final ProgressEstimate progress;
  private final HostPlanner planner;
  private final RunContext run;
  private final Processor processor = new Processor();
  private final Correspondence correspondence = new Correspondence();
  private @Nullable Context<Message> context;
  private Deadlines deadlines;
  private boolean settling;

  /** How many all-reduces the open settlement is for, and how many if it ends without slots. */
  private int count = 1;

  private int ifDenied = 1;

  Negotiator(
      CommunicatorContext comm,
      ProgressEstimate progress,
      HostPlanner planner,
      SharingPolicy policy,
      RunContext run) {
    this.comm = comm;
    this.progress = progress;
    this.planner = planner;
    this.policy = policy;
    this.run = run;
    this.deadlines = deadlinesForGroup();
    this.requester = new SlotRequester(comm, run.fabric(), this);
    this.protocol = new CheckedProtocol(run.scenario().coordination().protocol(), this);
    this.watchdog = new Watchdog(comm, progress, planner, protocol.guard);
  }

  private Deadlines deadlinesForGroup() {
    ScenarioSpec scenario = run.scenario();
    return scenario
        .coordination()
        .deadlines(scenario.noise(), Math.max(0, groupSize() - 1), scenario.cluster().height());
  }

  /** Takes the context of the message being handled, which the protocol's calls do not carry. */
  void enter(@Nullable Context<Message> current) {
    context = current;
  }

  void proceed() {
    if (planner.knowsHosts()) {
      protocol.call(Protocol::proceed);
    }
  }

  void onAssigned(CommunicatorAgent.Assign assign) {
    requester.onAssigned(assign.routes());
    correspondence.join(assign.assignment().group(), assign.group(), settling);
    deadlines = deadlinesForGroup();
    choosePeers(assign.assignment());
    protocol.call(Protocol::onAssigned);
  }

  /** The scheduler's message counts only if the peers change, since nothing else needs it. */
  void onNewRivals(Assignment assignment) {
    if (choosePeers(assignment)) {
      comm.recorder.traffic().count(MessageKind.SCHEDULER);
    }
  }

  private boolean choosePeers(Assignment assignment) {
    return correspondence.choosePeers(policy.peers(assignment.seenBy(comm.number)));
  }

  void onReady() {
    occupy();
    settling = true;
    protocol.call(Protocol::onReady);
  }

  void onAsk(CommunicatorAgent.Ask ask) {
    occupy();
    watchdog.onCall(context().now());
    Asked question = new Asked(ask);
    if (correspondence.receive(question)) {
      protocol.call(Protocol::onQuestion, question);
    }
  }

  void onMessage(Object content) {
    occupy();
    watchdog.onCall(context().now());
    protocol.call(Protocol::onMessage, content);
  }

  void onReminder(Object content) {
    watchdog.reminders--;
    watchdog.onCall(context().now());
    if (!planner.hasLeft()) {
      protocol.call(Protocol::onMessage, content);
    }
  }

  void onReply(CommunicatorAgent.SlotReply reply) {
    occupy();
    requester.onReply(reply);
  }

  /** Gives up a lease, unless later all-reduces are to use it. */
  void release(@Nullable Lease lease) {
    if (lease != null && !lease.isGrant() && !progress.expectsToUse(lease)) {
      lease.release(context(), occupy());
    }
  }

  /** The serial number of the first all-reduce that the job has not begun to settle. */
  long committed() {
    return progress.done().serial() + progress.pending() + (settling ? 1 : 0);
  }

  boolean idle() {
    return !settling && !correspondence.owesAnswers();
  }

  boolean maySendTo(Messenger other) {
    return correspondence.reaches(other) || correspondence.owesAnswer(other);
  }

  void tie(DomainTies ties) {
    correspondence.tie(ties, comm.messenger);
  }

  @Override
  public int number() {
    return comm.number;
  }

  @Override
  public long now() {
    return processor.freeAt(context().now());
  }

  @Override
  public int groupSize() {
    return correspondence.groupSize();
  }

  @Override
  public List<Peer> peers() {
    return correspondence.peers();
  }

  @Override
  public Deadlines deadlines() {
    return deadlines;
  }

  @Override
  public Status status(long time) {
    // Only a former peer asks an autonomous job, whose clock may have been fast-forwarded.
    return planner.isAutonomous()
        ? new Status(comm.number, comm.timing, false, 0, 0, 0, Nanos.NEVER)
        : progress.status(time, now());
  }

  @Override
  public Decision decide(long time, List<? extends JobStatus> heard) {
    Decision decision = policy.decide(time, status(time), heard);
    occupy(comm.delays.decision());
    return decision;
  }

  @Override
  public boolean isSettling() {
    return settling;
  }

  @Override
  public int settledAhead() {
    return progress.settlements();
  }

  @Override
  public boolean mayBegin() {
    if (settling || !planner.hostsListenFor(progress.done().serial() + progress.pending())) {
      return false;
    }
    StepClock next = progress.predicted(now());
    return next.hasNext() && next.step() <= progress.done().step() + MOST_STEPS_AHEAD;
  }

  @Override
  public boolean foreseesNext() {
    return !comm.inGraph || planner.isAutonomous() || progress.foresees(progress.predicted(now()));
  }

  @Override
  public void begin() {
    require(mayBegin(), "called begin when mayBegin was false");
    settling = true;
  }

  @Override
  public void settle(Decision decision) {
    settle(decision, 1, 1, Nanos.plus(now(), deadlines.lease()));
  }

  @Override
  public void settle(Decision decision, int allReduces, int withoutSlots, long useBy) {
    require(settling && !requester.busy(), "settled an all-reduce that was not open");
    int left =
        comm.timing.allReduces()
            - (progress.done().index() + progress.pending()) % comm.timing.allReduces();
    require(
        Math.min(allReduces, withoutSlots) >= 1 && Math.max(allReduces, withoutSlots) <= left,
        "would settle no all-reduce, or more than their step has left");
    count = allReduces;
    ifDenied = decision == Decision.AGGREGATE ? withoutSlots : allReduces;
    if (requireNonNull(decision, "a decision") == Decision.AGGREGATE) {
      requester.lock(useBy);
    } else {
      tellHosts(Outcome.of(decision), null);
    }
  }

  @Override
  public void timeOut() {
    require(settling, "settled an all-reduce that was not open");
    ifDenied = requester.busy() ? ifDenied : 1;
    requester.cancel();
    tellHosts(Outcome.TIMED_OUT, null);
  }

  void tellHosts(Outcome outcome, @Nullable Lease lease) {
    InstalledTree via = ((HostPlan.Instructed) requireNonNull(planner.plan())).route();
    int settled = planner.withinPlan(committed() - 1, lease == null ? ifDenied : count);
    HostEntity.Go go = new HostEntity.Go(lease, settled);
    long departure = occupy();
    int height = via.tree.height();
    if (height == 0) {
      comm.messenger.local(context(), comm.hosts.get(0), departure, go);
    } else {
      TreeEntry root = via.root();
      comm.messenger.send(
          context(), MessageKind.TELL, root.at, departure, height, new SwitchEntity.Tell(root, go));
    }
    long heardAt =
        departure
            + comm.messenger.latency(2 * height)
            + height * comm.delays.switchTime()
            + comm.overhead;
    for (int i = 1; i <= settled; i++) {
      progress.expect(
          new ProgressEstimate.Expected(heardAt, lease, outcome, groupSize(), i == settled));
    }
    settling = false;
    correspondence.onSettled();
    protocol.call(Protocol::onSettled, outcome);
  }

  @Override
  public void ask(Peer peer, Object content) {
    send(peer, MessageKind.ASK, new CommunicatorAgent.Ask(comm.messenger, content));
  }

  @Override
  public void tell(Peer peer, Object content) {
    send(peer, MessageKind.END, new CommunicatorAgent.Incoming(content));
  }

  private void send(Peer peer, MessageKind kind, Message message) {
    require(
        peer instanceof Messenger to && correspondence.reaches(to),
        "sent to a job that is not in its group");
    if (!planner.hasLeft()) {
      comm.messenger.sendToPeer(context(), kind, (Messenger) peer, occupy(), message);
    }
  }

  @Override
  public void askController(Object content) {
    sendToController(MessageKind.REQUEST, content);
  }

  @Override
  public void tellController(Object content) {
    sendToController(MessageKind.NOTICE, content);
  }

  private void sendToController(MessageKind kind, Object content) {
    if (!planner.hasLeft()) {
      Message message =
          new ControllerEntity.Incoming(this, correspondence.head(), peers(), content);
      comm.messenger.sendToController(context(), kind, run.controller(), occupy(), message);
    }
  }

  @Override
  public void remindAfter(long nanos, Object content) {
    require(nanos >= 0, "asked for a reminder in the past");
    long time = Nanos.plus(now(), nanos);
    if (time != Nanos.NEVER) {
      watchdog.reminders++;
      comm.messenger.local(context(), comm.job, time, new CommunicatorAgent.Reminder(content));
    }
  }

  @Override
  public boolean remindAtStepEnd(Object content) {
    long end = progress.done().stepStart();
    boolean open =
        !comm.pace.asProfiled()
            && !comm.inGraph
            && end > context().now()
            && progress.done().hasNext()
            && !planner.isAutonomous();
    if (open) {
      watchdog.reminders++;
      comm.messenger.setTimer(context(), comm.job, end, new CommunicatorAgent.Reminder(content));
    }
    return open;
  }

  private void require(boolean allowed, String deed) {
    if (!allowed) {
      throw protocol.guard.wrong(deed);
    }
  }

  long occupy() {
    return occupy(comm.overhead);
  }

  private long occupy(long nanos) {
    long until = processor.occupy(context().now(), nanos);
    comm.recorder.jobBusy(context().now(), until);
    return until;
  }

  Context<Message> context() {
    return requireNonNull(context, "the agent was used outside its own job's events");
  }
}
