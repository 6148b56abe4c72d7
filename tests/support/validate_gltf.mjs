// Prints the errors and warnings that Khronos's validator finds in a file.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const { issues } = await validator.validateBytes(readFileSync(process.argv[2]));
for (const { severity, pointer, message } of issues.messages) {
  if (severity < 2) console.log(pointer, message);
}
