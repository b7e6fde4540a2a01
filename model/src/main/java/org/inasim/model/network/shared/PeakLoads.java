package org.inasim.model.network.shared;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out what a communicator can ask of each {@link LinkGroup}, and tells the groups. */
final class PeakLoads {
  /** For each group, the phase, the link within the group and the use, of all that crosses it. */
  private final Map<LinkGroup, DoubleList> loads = new LinkedHashMap<>();

  private final Set<LinkGroup> common = new LinkedHashSet<>();
  private final JobLinks links;
  private int phases;

  private PeakLoads(JobLinks links) {
    this.links = links;
  }

  /**
   * Returns those of its groups that other jobs can use too. One tree stands for all, and a blend
   * asks for no more than its parts do.
   */
  static List<LinkGroup> register(SharedPort port, Set<Route> byHosts, Set<Route> onTree) {
    PeakLoads all = new PeakLoads(port.paths.links);
    Map<LinkGroup, Double> hosts = all.add(byHosts);
    Map<LinkGroup, Double> tree = all.add(onTree);
    Set<Twins> twins = new LinkedHashSet<>();
    for (LinkGroup group : all.loads.keySet()) {
      group.peaks.add(
          new LinkGroup.Peak(port, hosts.getOrDefault(group, 0.0), tree.getOrDefault(group, 0.0)));
      twins.add(group.twins);
    }
    twins.forEach(each -> each.split(all.loads));
    return List.copyOf(all.common);
  }

  /** Returns the highest use of a link in each group. A phase is sprayed there, or else is not. */
  private Map<LinkGroup, Double> add(Set<Route> routes) {
    Map<LinkGroup, Double> peaks = new LinkedHashMap<>();
    for (Route route : routes) {
      for (FlowPhase phase : route.phases) {
        phases++;
        for (int i = 0; i < phase.links.length; i++) {
          Link link = phase.links[i];
          DoubleList load = loads.computeIfAbsent(link.group, key -> new DoubleArrayList());
          load.add(phases);
          load.add(link.bundle == null ? -1 : link.number - link.bundle.number);
          load.add(phase.use[i]);
          peaks.merge(link.group, phase.use[i], Math::max);
          if (links.hasOthers(link.level, link.block)) {
            common.add(link.group);
          }
        }
      }
    }
    return peaks;
  }
}
