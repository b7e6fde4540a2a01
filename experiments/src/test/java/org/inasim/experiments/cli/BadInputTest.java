package org.inasim.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.inasim.experiments.Invocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets status 2 and one message, and nothing is written. */
class BadInputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      cluster.bandwith = 1 Gbps | cluster.bandwith: unknown key. Did you mean cluster.bandwidth?
      clustr { bandwidth = 1 Gbps } | Did you mean cluster.bandwidth?
      bandwidth = 1 Gbps | Did you mean cluster.bandwidth?
      placement.alpha = 1 | Did you mean placement.mina.alpha?
      cluster.latency = 1 us | Did you mean cluster.all-reduce-latency?
      time_limit = null | Did you mean time-limit?
      "cluster.bandwidth" = 1 Gbps | without quotes?
      my-own-value = 1 | go in vars
      pekko.loglevel = DEBUG | unknown key
      sweep.replications = 2 | inasim sweep
      trees = mina | trees.policy = NAME
      cluster = null | cluster: expected a block
      seed { a = 1 } | seed: expected a whole number
      seed = 9223372036854775808 | fits 64 bits
      sharing.policy = gready | Did you mean greedy? Choose from: never, greedy, mina
      coordination.protocol = paxos | Choose from: ideal, consensus
      engine.layout = null | expected one of entity, domain
      engine.fast-forward = 1 | true or false
      workload.models = [bert-bse-4] | Did you mean bert-base-4? Of
      cluster.bandwidth = 100 | a rate with a unit
      cluster.bandwidth = 100 GB | a rate with a unit
      cluster.bandwidth = 100 gb/s | a rate with a unit
      cluster.bandwidth = 0 Gbps | a rate from 1 bit/s
      cluster.all-reduce-latency = 50 | a duration with a unit
      coordination.hop-latency = -1 ns | from 0 ns
      coordination.hop-latency = 0.5 ns | a whole number of nanoseconds
      coordination.host-overhead = 1 d | at most 10 s
      coordination.protocol = planahead | Did you mean plan-ahead?
      coordination.timeout = never | such as 50 us, or auto, but found "never"
      coordination.timeout = 0 ns | from 1 ns to 10 s, or auto
      coordination.lease = 11 s | to 10 s, or auto
      coordination.plan-ahead.lead = 5 | or auto
      coordination.plan-ahead.tolerance = auto | a duration with a unit
      coordination.retries = -1 | from 0 to 100
      coordination.decision-time = 3 | a duration with a unit
      coordination.message-size.ask = 64 | a size with a unit
      coordination.message-size.data = 1 B | unknown key
      coordination.compare-with-ideal = maybe | true or false
      noise.jitter = 5 | from 0 to 1, or a percentage such as 5%
      noise.jitter = 5 ms | or a percentage
      noise.jitter = % | or a percentage
      noise.messages.loss = 101% | from 0 to 1
      noise.loss = 0.1 | Did you mean noise.messages.loss?
      noise.stragglers.share = -1% | from 0 to 1
      noise.stragglers.slowdown = 0.5 | from 1 to 100
      noise.stragglers.hosts = [1024] | from 0 to 1023
      noise.stragglers.hosts = 3 | a list
      noise.failures.mean-uptime = never | or unlimited
      noise.failures.mean-uptime = 1 us | from 1 ms to 36500 d, or unlimited
      noise.failures.repair-time = 60 | or unlimited
      noise.failures.heartbeat = 0 ns | at least 1 us
      noise.failures.planned = [{switch = 3, at = 1 s}] | from 1024 to 1343
      noise.failures.planned = [{switch = 1024}] | at is missing
      noise.failures.planned = [{switch = 1024, at = 1 s, duration = ever}] | or unlimited
      noise.failures.planned = [{switch = 1024, at = 1 s, duraton = 1 s}] | Did you mean duration?
      time-limit = 0 s | more than 0 ns
      trees.mina.candidates = 2.7 | a whole number from 1 to 1000000, or all, but found "2.7"
      aggregation.link-slots = 0 | or unlimited
      aggregation.speedup = NaN | a number from
      placement { policy = random, mina.alpha = -1 } | a number from 0
      cluster.down-links = [8, 2.5, 8] | cluster.down-links[1]: expected a whole number
      cluster.down-links = [] | an empty list
      cluster.down-links = [4, 4] | up-links is [1, 8, 8]
      cluster.down-links = [9999, 9999, 9999] | at most
      workload.mix = 11 | from 1 to 10
      workload.mix { 2 = 0 } | a weight above 0
      workload.mix { two = 1 } | host counts
      workload.mix { 2000 = 1 } | jobs of 2000 hosts, but the cluster has 1024
      workload.jobs = nowhere.csv | no such file
      workload.jobs = "." | it is a folder
      workload.profiles = nowhere | no such file
      workload.jobs = [{model = bert-base-4, hosts = 1025, steps = 1}] | needs 1025 hosts, but the cluster has 1024
      workload.jobs = [{model = bert-base-4, hosts = 1}] | workload.jobs[0]: steps is missing
      workload.jobs = [{model = bert-base-4, hosts = 1, steps = 1, arival = 2}] | Did you mean arrival?
      workload.jobs = [{model = bert-base-4, hosts = 1, steps = endless}] | would never stop
      stop.at-last-admission = on, workload.jobs = [{model = vit-base-4, hosts = 1, steps = endless}, {model = vit-base-4, hosts = 1024, steps = 1}] | would never stop
      workload.jobs = [{model = bert-base-4, hosts = 1, steps = 1e12}] | 146 years
      workload.steps = [1e12] | 146 years
      seed = ${nothing.here} | ${nothing.here}
      seed = ] | ]
      include "nowhere.conf" | no such file
      include "s.conf" | cycle
      include classpath("reference.conf") | only files
      include "http://127.0.0.1:PORT/a.conf" | a URL cannot be included
      include required(url("http://127.0.0.1:PORT/a.conf")) | a URL cannot be included
      include url("file:/a.conf") | a URL cannot be included
      """)
  void aBadLineIsNamed(String line, String message) throws IOException {
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      write("s.conf", "# A scenario\n" + line.replace("PORT", "" + own.getLocalPort()) + "\n");
      run().isRefused("s.conf:2: ", message);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      seed | KEY=VALUE
      a..b=1 | is not a key
      seed= | --set: seed: expected
      seed=1, time-limit=1 s | --set: seed: expected
      sed=1 | --set: sed: unknown key. Did you mean seed?
      cluster.down-links=[4,4 | a list
      cluster.all-reduce-latency=50000 d | takes years
      """)
  void aBadAssignmentIsNamed(String assignment, String message) throws IOException {
    write("s.conf", "");
    run(assignment).isRefused(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      [1] | m.json:1
      {"duration": 1 | m.json:1
      {"duration": 1} | allreduces is missing
      {"duration": 0, "allreduces": []} | duration: expected a number
      {"duration": 1, "allreduces": []} | an empty list
      {"duration": 1, "allreduces": [{"start": 0, "size": -1}]} | allreduces[0].size: expected
      """)
  void aBadProfileIsNamed(String json, String message) throws IOException {
    write("m.json", json);
    write("s.conf", "workload { profiles = \".\", models = [m] }");
    run().isRefused("m.json", message);
  }

  @Test
  void aModelsNameCannotLeaveTheFolderOfProfiles() throws IOException {
    Files.createDirectory(folder.resolve("p"));
    write("m.json", "{\"duration\": 1, \"allreduces\": [{\"start\": 0, \"size\": 1}]}");
    write("jobs.csv", "model,hosts,steps\nbert-base-4,1,1\n../m,1,1\n");
    write("s.conf", "workload { profiles = p, jobs = jobs.csv }");
    run().isRefused("jobs.csv:3: unknown model \"../m\"");
  }

  @Test
  void anErrorInAnIncludedFileNamesThatFile() throws IOException {
    write("base.conf", "\n\nseed = x");
    write("s.conf", "include \"base.conf\"");
    run().isRefused("base.conf:3: seed");
  }

  @Test
  void aBadCommandLineIsExplained() {
    run().isRefused("s.conf: no such file");
    Invocation.of("rn").isRefused("Did you mean run?");
    Invocation.of("run", "--thread", 2).isRefused("--threads");
    Invocation.of("run", "a.conf", "--set", "time-limit=5", "s").isRefused("in quotes");
    Invocation.of("run", "--threads", 0).isRefused("--threads: expected");
    Invocation.of("run", "--threads", "1.5").isRefused("--threads");
    Invocation.of("run", "--out", "").isRefused("the path is empty");
  }

  private Invocation run(String... assignments) {
    Invocation run = Invocation.run(folder.resolve("s.conf"), folder.resolve("out"), assignments);
    assertThat(folder.resolve("out")).doesNotExist();
    return run;
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aJobListIsNotAScenario() {
    Invocation.of("run", "my jobs.CSV").isRefused("not a scenario", "workload.jobs");
  }
}
