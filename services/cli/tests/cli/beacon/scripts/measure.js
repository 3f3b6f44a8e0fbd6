globalThis.measure = ({ plays }) => {
  let longest = 0;
  for (const { states } of plays) {
    let lit = 0;
    for (const { status, entities } of states) {
      lit = status === "playing" && entities.length > 0 ? lit + 1 : 0;
      longest = Math.max(longest, lit);
    }
  }
  return { flash_time: longest / 60 };
};
