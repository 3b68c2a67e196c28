// Reads a calendar with a parser that shares no code with the site's writer: node events.mjs < FEED
import { text } from "node:stream/consumers";
import ICAL from "ical.js";

const calendar = new ICAL.Component(ICAL.parse(await text(process.stdin)));
const events = calendar.getAllSubcomponents("vevent").map((component) => {
  const { uid, summary, description, startDate, endDate } = new ICAL.Event(component);
  return { uid, summary, description, days: `${startDate} ${endDate}` };
});
console.log(JSON.stringify(events));
