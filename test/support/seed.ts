import fc from 'fast-check';

// Every run tries the same cases. Set SEED and RUNS to search further.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20261225), numRuns: Number(process.env.RUNS ?? 150) });
