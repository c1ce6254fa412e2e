//! One regression tree, as a flat array.

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// A split's threshold, or a leaf's prediction.
    pub value: f64,
    pub feature: u32,
    /// The child for values up to the threshold; the other child follows it. Zero marks a leaf.
    pub left: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn predict(&self, row: &[f64]) -> f64 {
        let mut node = self.nodes[0];
        while node.left != 0 {
            node = self.nodes[node.left as usize + usize::from(row[node.feature as usize] > node.value)];
        }
        node.value
    }
}
