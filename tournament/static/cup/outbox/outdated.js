// The outbox takes only the sheet out of an answer, so it never runs this. The one from before an upgrade does.
location.reload();
