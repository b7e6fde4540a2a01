package org.inasim.model.coordination;

/**
 * Anything that an entity of the model can be sent. Handlers test for its class and never for a
 * second interface, since Java 17 remembers one for each class, and threads would fight over it.
 */
public interface Message {}
