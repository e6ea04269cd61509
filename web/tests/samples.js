// Small files for the tests to open.

/** Each turn is one choice, and a race lasts a few of them. */
export const DASH = `language 2
game "Dash"
players 1 to 3, usually 2
track "test-oval"
die d6 = 1 to 6
piece car { score = 0 "Score" }

action setup { for car in cars { place car on grid } }
action round { for car in race_order { turn(car) } }
action turn(car) {
  car chooses "What now?" {
    "Drive" { car.score += 3 }
    "Gamble" { car.score += roll d6 }
  }
}

rule flag "A car finishes at twelve"
after turn when car.score >= 12 { finish car }

rule last_car "The race ends when the track is empty"
after round when count(race_order) == 0 { end }
`;

/** @param {string} name */
export function oval(name) {
  return `name = ${JSON.stringify(name)}
lanes = 2
lane_width = 24

[[section]]
name = "Home"
squares = 10
through = [[0, 0]]

[[section]]
name = "East"
squares = [12, 9]
through = [[300, 0], [400, 100]]

[[section]]
name = "Back"
squares = 10
through = [[300, 200]]

[[section]]
name = "West"
squares = [12, 9]
through = [[0, 200], [-100, 100]]
`;
}

export const OUTLINE = JSON.stringify({
  type: "Feature",
  properties: { name: "Square Park" },
  geometry: { type: "LineString", coordinates: [[0, 0], [0.01, 0], [0.01, 0.01], [0, 0.01], [0, 0]] },
});
