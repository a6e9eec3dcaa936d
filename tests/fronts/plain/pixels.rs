//! What can be read from the back of the room, on a projector of 1280 by 720.

use crate::drivers::{
    Front as _,
    online::{Online, browser::PROJECTOR},
};

super::list! {
    the_debrief_of_a_full_hall_with_every_kind_of_note @ browser,
    the_longest_names_on_the_track_and_as_winners @ browser,
}

async fn the_debrief_of_a_full_hall_with_every_kind_of_note() {
    let mut online = Online::with_race(10, &["Hare", "Tortoise", "Walker"]).await;
    online.join_in_a_crowd(596, None).await;
    online.play_tick(&[("Hare", "super 3"), ("Tortoise", "normal 2"), ("Walker", "normal 2")]).await;
    online.join("Late").await;
    online.play_tick(&[("Hare", "super 3"), ("Tortoise", "normal 2"), ("Late", "super 1")]).await;
    for _ in 0..3 {
        online.play_tick(&[("Hare", "normal 2"), ("Tortoise", "normal 2"), ("Late", "normal 1")]).await;
    }
    online.open_projector().await;
    let page = online.page(PROJECTOR);
    let (text, plot) = (page.measure("smallestText").await, page.measure("lowestPlot").await);
    assert!(text >= 20.0 && plot >= 200.0, "the smallest text has {text} pixels, and the lowest plot {plot}");
    page.assert_everything_fits().await;
    online.finish().await;
}

async fn the_longest_names_on_the_track_and_as_winners() {
    for drivers in [3, 12] {
        let names: Vec<_> =
            ('A'..).take(drivers).map(|c| format!("Maria Fernanda {c} Wojciechowska-Mountford")).collect();
        let mut online = Online::with_race(10, &names.iter().map(String::as_str).collect::<Vec<_>>()).await;
        online.open_projector().await;
        for headline in ["Tick 1 is over", "share the win"] {
            online.play_tick(&names.iter().map(|name| (name.as_str(), "super 6")).collect::<Vec<_>>()).await;
            let page = online.page(PROJECTOR);
            page.wait_for("body", headline).await;
            assert!(page.measure("smallestName").await >= 20.0, "with {drivers} drivers, at {headline:?}");
            page.assert_everything_fits().await;
        }
        online.finish().await;
    }
}
