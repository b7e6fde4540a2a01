package org.inasim.model.actors;

import org.inasim.model.ScenarioSpec;
import org.inasim.model.metrics.Measurements;
import org.inasim.model.noise.Outages;

/** What all entities of a run are given. None of it changes. */
record RunContext(
    ScenarioSpec scenario,
    Outages outages,
    Measurements measurements,
    ControllerEntity controller,
    FabricEntity fabric,
    boolean polled) {}
