// The staff's lists of the queue. A tap takes a name out, and so brings the next one under the thumb.

import { byId } from "../dom.js";
import { ignoreDoubleTaps } from "./double-taps.js";

ignoreDoubleTaps(byId("queue"), { acrossPages: true });
