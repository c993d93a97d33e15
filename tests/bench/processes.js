// What Linux tells of a process's CPU time.
import { readdirSync, readFileSync } from 'node:fs';

const MS_A_TICK = 10;

/** The fields after the program's name, which may hold spaces. */
const statOf = (pid) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');

/** utime and stime, of all its threads, including those that have ended. */
export function cpuMsOf(pid) {
  const [user, system] = statOf(pid).slice(11, 13).map(Number);
  return (user + system) * MS_A_TICK;
}

/** Of its living threads, and not in ticks: a process that does little may not collect a whole one. */
export function exactCpuMsOf(pid) {
  const ofThread = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + ofThread(thread), 0) / 1e6;
}

/** The ids of all processes in these groups. */
export function processesIn(groups) {
  const isMember = (pid) => {
    try {
      return groups.includes(Number(statOf(pid)[2]));
    } catch {
      return false; // It has just ended.
    }
  };
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name) && isMember(name));
}
