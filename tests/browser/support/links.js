import { deflateRawSync, inflateRawSync } from "node:zlib";

// Written against the link format with Node's zlib, so that the page is not checked against itself.
export const packLink = (link) => `#v1.${deflateRawSync(JSON.stringify(link)).toString("base64url")}`;

export const unpackLink = (address) =>
  JSON.parse(inflateRawSync(Buffer.from(address.split("#v1.")[1], "base64url")));
