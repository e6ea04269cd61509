//! Sends the accessibility tree to `web/site/mirror.js`, and brings back what a screen reader asks of the widgets.

use std::collections::HashMap;

use egui::Event;
use egui::accesskit::{
    Action, ActionData, ActionRequest, Live, Node, NodeId, Role, Toggled, TreeId, TreeUpdate,
};
use serde::{Deserialize, Serialize};

use super::script;

#[derive(Default)]
pub struct Mirror {
    /// What the page has now.
    shown: String,
}

#[derive(Serialize)]
struct Tree<'a> {
    focus: String,
    widgets: Vec<Widget<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Widget<'a> {
    /// A text, since a script's numbers cannot hold 64 bits.
    id: String,
    /// As AccessKit calls it.
    role: String,
    name: Option<&'a str>,
    value: Option<&'a str>,
    description: Option<&'a str>,
    placeholder: Option<&'a str>,
    /// The value, the least and the most.
    numbers: [Option<f64>; 3],
    /// Left, top, width and height, in the page's pixels.
    place: Option<[i32; 4]>,
    is_on: Option<bool>,
    is_expanded: Option<bool>,
    is_disabled: bool,
    is_live: bool,
    takes_clicks: bool,
    takes_focus: bool,
    children: Vec<Widget<'a>>,
}

#[derive(Deserialize)]
struct Request {
    id: String,
    #[serde(flatten)]
    wish: Wish,
}

#[derive(Deserialize)]
#[serde(tag = "action", content = "value", rename_all = "camelCase")]
enum Wish {
    Click,
    Focus,
    Reveal,
    SetText(String),
    SetNumber(f64),
}

type Nodes<'a> = HashMap<NodeId, &'a Node>;

impl Mirror {
    pub fn show(&mut self, update: &TreeUpdate) {
        let nodes: Nodes<'_> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let Some(root) = update.tree.as_ref().and_then(|tree| nodes.get(&tree.root)) else { return };
        let tree = Tree { focus: update.focus.0.to_string(), widgets: widgets_in(root, &nodes) };
        if let Some(json) = serde_json::to_string(&tree).ok().filter(|json| *json != self.shown) {
            script::show_widgets(&json);
            self.shown = json;
        }
    }
}

/// Most nodes are only there for the layout, and give their place to what they hold.
fn widgets_in<'a>(parent: &'a Node, nodes: &Nodes<'a>) -> Vec<Widget<'a>> {
    let mut widgets = Vec::new();
    for (id, node) in parent.children().iter().filter_map(|id| Some((*id, *nodes.get(id)?))) {
        let is_bare = node.label().is_none() && node.live().is_none();
        match node.role() {
            Role::TextRun | Role::ScrollBar | Role::Splitter => {}
            Role::GenericContainer | Role::Unknown | Role::Pane | Role::ScrollView if is_bare => {
                widgets.extend(widgets_in(node, nodes));
            }
            _ => widgets.push(Widget::new(id, node, nodes)),
        }
    }
    widgets
}

impl<'a> Widget<'a> {
    fn new(id: NodeId, node: &'a Node, nodes: &Nodes<'a>) -> Self {
        let label = node.labelled_by().first().and_then(|label| nodes.get(label).copied());
        Self {
            id: id.0.to_string(),
            role: format!("{:?}", node.role()),
            name: node.label().or_else(|| label.and_then(|label| label.value().or(label.label()))),
            value: node.value(),
            description: node.description(),
            placeholder: node.placeholder(),
            numbers: [node.numeric_value(), node.min_numeric_value(), node.max_numeric_value()],
            place: node
                .bounds()
                .map(|it| [it.x0, it.y0, it.width(), it.height()].map(|it| it.round() as i32)),
            is_on: node.toggled().map(|toggled| toggled == Toggled::True),
            is_expanded: node.is_expanded(),
            is_disabled: node.is_disabled(),
            is_live: node.live().is_some_and(|live| live != Live::Off),
            takes_clicks: node.supports_action(Action::Click),
            takes_focus: node.supports_action(Action::Focus),
            children: widgets_in(node, nodes),
        }
    }
}

pub fn take_requests() -> impl Iterator<Item = Event> {
    let requests = script::take_requests().and_then(|json| serde_json::from_str::<Vec<Request>>(&json).ok());
    requests.into_iter().flatten().filter_map(|Request { id, wish }| {
        let (action, data) = match wish {
            Wish::Click => (Action::Click, None),
            Wish::Focus => (Action::Focus, None),
            Wish::Reveal => (Action::ScrollIntoView, None),
            Wish::SetText(text) => (Action::SetValue, Some(ActionData::Value(text.into()))),
            Wish::SetNumber(number) => (Action::SetValue, Some(ActionData::NumericValue(number))),
        };
        let target_node = NodeId(id.parse().ok()?);
        Some(Event::AccessKitActionRequest(ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node,
            data,
        }))
    })
}
