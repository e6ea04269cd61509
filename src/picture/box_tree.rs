//! Finds which of many rectangles touch, without comparing each with each.

use kurbo::Rect;

/// Comparisons for each rectangle before a search gives up. Only a track drawn as one tangle comes near it.
const EFFORT: usize = 200;

/// Rectangles that follow a road lie near their neighbours in the list, so halving the list makes a good tree.
#[derive(Clone, Debug)]
pub(super) struct BoxTree {
    /// Node `n` holds nodes `2n` and `2n + 1`; the second half is the rectangles themselves.
    nodes: Vec<Option<Rect>>,
}

impl BoxTree {
    pub fn new(boxes: impl ExactSizeIterator<Item = Rect>) -> Self {
        let leaves = boxes.len().next_power_of_two();
        let mut nodes = vec![None; leaves];
        nodes.extend(boxes.map(Some));
        nodes.resize(2 * leaves, None);
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].into_iter().chain(nodes[2 * node + 1]).reduce(|a, b| a.union(b));
        }
        Self { nodes }
    }

    pub fn bounds(&self) -> Rect {
        self.nodes[1].unwrap_or_default()
    }

    /// The rectangles that touch `area`, in order.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = usize> {
        let leaves = self.nodes.len() / 2;
        let mut waiting = vec![1];
        std::iter::from_fn(move || {
            while let Some(node) = waiting.pop() {
                match self.nodes[node].is_some_and(|bounds| bounds.overlaps(area)) {
                    true if node >= leaves => return Some(node - leaves),
                    true => waiting.extend([2 * node + 1, 2 * node]),
                    false => {}
                }
            }
            None
        })
    }

    /// Each pair of rectangles that touch, the earlier first.
    pub fn touching_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let leaves = self.nodes.len() / 2;
        let mut waiting = vec![(1, 1)];
        let mut effort = 0..EFFORT * leaves;
        std::iter::from_fn(move || {
            while let Some(((a, b), _)) = waiting.pop().zip(effort.next()) {
                if !self.nodes[a].zip(self.nodes[b]).is_some_and(|(a, b)| a.overlaps(b)) {
                    continue;
                }
                if a < leaves {
                    waiting.push((2 * a + 1, 2 * b + 1));
                    waiting.extend((a != b).then_some((2 * a + 1, 2 * b)));
                    waiting.extend([(2 * a, 2 * b + 1), (2 * a, 2 * b)]);
                } else if a != b {
                    return Some((a - leaves, b - leaves));
                }
            }
            None
        })
    }
}
