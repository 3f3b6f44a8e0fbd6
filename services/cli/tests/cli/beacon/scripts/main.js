const draft = (flashTicks, note) => ({ source: `const GAME = ${JSON.stringify({ flashTicks })};\n`, notes: [note] });
const askedTicks = (order) => Math.round((order.targets.flash_time?.value ?? 1) * 60);

export const generate = (order) => draft(askedTicks(order), "a beacon");

export function repair(order, data, faults) {
  const mismatches = faults.filter((fault) => fault.metric === "flash_time");
  const rescaled = ({ measured }) => Math.round((data.flashTicks * askedTicks(order)) / (measured * 60));
  return mismatches.map((fault) => draft(rescaled(fault), `${fault.id}: timed the flash`));
}
