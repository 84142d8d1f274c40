// @ts-check
// A scorer's page at an event.
import "../score.js";
import "./whereabouts.js";
import "./redrawn.js";
