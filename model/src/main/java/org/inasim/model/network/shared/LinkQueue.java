package org.inasim.model.network.shared;

import java.util.Arrays;

/** Links by a key, lowest first, as a binary heap. A link is in it at most once. */
final class LinkQueue {
  private Link[] links = new Link[8];
  private double[] keys = new double[8];
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  void add(Link link, double key) {
    if (size == links.length) {
      links = Arrays.copyOf(links, 2 * size);
      keys = Arrays.copyOf(keys, 2 * size);
    }
    link.included = true;
    int at = size++;
    for (; at > 0 && key < keys[(at - 1) / 2]; at = (at - 1) / 2) {
      links[at] = links[(at - 1) / 2];
      keys[at] = keys[(at - 1) / 2];
    }
    links[at] = link;
    keys[at] = key;
  }

  Link remove() {
    Link first = links[0];
    first.included = false;
    double key = keys[--size];
    int at = 0;
    for (int child = 1; child < size; at = child, child = 2 * at + 1) {
      child += child + 1 < size && keys[child + 1] < keys[child] ? 1 : 0;
      if (key <= keys[child]) {
        break;
      }
      links[at] = links[child];
      keys[at] = keys[child];
    }
    links[at] = links[size];
    keys[at] = key;
    return first;
  }
}
