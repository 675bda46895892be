// Which entry is this phone's. Public pages are the same for everybody, so the personal page notes it for them.

import { deviceStorage } from "../storage.js";

const key = () => `entry:${location.pathname.split("/")[2]}`;

export const ownEntry = () => deviceStorage.getItem(key()) ?? "";

/** @param {string} entry */
export const rememberOwnEntry = (entry) => deviceStorage.setItem(key(), entry);
