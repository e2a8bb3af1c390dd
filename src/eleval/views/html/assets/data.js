// The data that Python has put into the page, as gzipped JSON in base 64.

export function unpack(id) {
  const binary = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

export const report = { boards: [], benchmarks: [], ...(await unpack("summary")) };
