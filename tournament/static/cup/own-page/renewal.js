// What waits on the phone is addressed to a link. When the same player opens a renewed one, it is sent there instead.

import * as outbox from "../outbox/queue.js";
import { keep, recall } from "./storage.js";

// `holder` says whose page this is: on a shared phone, one player's entry must never be sent as another's.
export function followRenewal(holder) {
  const [was, now] = [recall(`link.${holder}`), location.pathname];
  keep(`link.${holder}`, now);
  if (!was || was === now) return;
  const moved = (address) => address.replace(was, now);
  for (const { id, sheet, action } of outbox.all().filter((entry) => entry.sheet.startsWith(was))) {
    outbox.change(id, { sheet: moved(sheet), action: moved(action), held: null });
  }
  keep("taps", (recall("taps") ?? []).map((tap) => ({ ...tap, action: moved(tap.action) })));
}
