//! The order of pieces and of teams.

use chicane::{Action, Command, Driver, Match, Viewer};

use super::people_at;
use crate::table::{built_in, built_in_track, setup};

#[test]
fn the_standings_are_in_the_race_order_of_the_game() {
    let body = "players 2\ntrack \"test-oval\"\npiece car
        action setup { for car in cars { place car on grid } }
        action round { first(players) chooses n from 1 to 2 }";
    let standings = |body: &str| people_at(body, 2).view(Viewer::Onlooker).table.standings;
    assert_eq!(standings(body), [0, 1]);
    assert_eq!(standings(&format!("{body}\nrace_order by highest car.player.number")), [1, 0]);
}

#[test]
fn motogp_ranks_the_teams_of_two_bikes_where_a_player_has_two_of_them() {
    let tracks = ["test-oval", "test-oval"].map(built_in_track);
    let mut play =
        Match::new(&built_in("motogp"), tracks, &setup(2, Driver::Random, 3, &[("laps", 1)])).unwrap();
    let mut expected = [0; 4];
    for race in 0..2 {
        play.play_on().unwrap();
        for (index, bike) in play.view(Viewer::Onlooker).table.pieces.iter().enumerate() {
            expected[index / 2] += bike.place.map_or(-5, |place| [25, 20, 16, 13, 11, 10, 9, 8][place - 1]);
        }
        assert_eq!(play.apply(Command::by_host(Action::NextRace)).is_ok(), race == 0);
    }
    let teams = play.championship().unwrap().unwrap().teams();
    let names = ["Red 1 and Red 2", "Red 3 and Red 4", "Blue 1 and Blue 2", "Blue 3 and Blue 4"];
    assert_eq!(names.map(|name| teams.iter().find(|team| team.name == name).unwrap().total), expected);
    assert!(teams.len() == 4 && teams.is_sorted_by_key(|team| -team.total));
}

#[test]
fn players_can_be_partners() {
    let body = "players 4\naction round { end }\nscore player: player.number\nteam player: remainder(player.number, 2)";
    let mut championship = chicane::Championship::default();
    championship.add(people_at(body, 4).game()).unwrap();
    let teams: Vec<_> = championship.teams().into_iter().map(|team| (team.name, team.total)).collect();
    assert_eq!(teams, [("Blue and Yellow".to_owned(), 6), ("Red and Green".to_owned(), 4)]);
}
