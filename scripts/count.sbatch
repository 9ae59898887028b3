#!/bin/bash
# Counts N queens in M shards as a Slurm job array, and merges them when the array ends.
#
#     sbatch --array=0-63 --cpus-per-task=16 scripts/count.sbatch 24 64 [FLAGS OF queens count]
#
# Checkpoints, records and the answer (total.txt) go to one folder, queens-24-64. To finish what
# is missing, submit again with those indices and the same arguments. QUEENS names the command.
#
#SBATCH --job-name=queens
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=queens-%A_%a.log
set -euo pipefail

if (($# < 2)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=0-63 count.sbatch N 64 [FLAGS OF queens count]" >&2
    exit 2
fi
# M is an argument because SLURM_ARRAY_TASK_COUNT shrinks when only some shards are resubmitted.
declare -r size=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID queens=${QUEENS:-queens}
shift 2
declare folder=queens-$size-$shards
if (($#)); then
    folder+=-$(cksum <<<"$*" | cut -d' ' -f1)
fi
mkdir -p "$folder"

# The first task submits the merge. It runs even if shards fail, since its log then lists them.
declare -r merge_log=$folder/merge-$SLURM_ARRAY_JOB_ID.log
if [[ $index == "${SLURM_ARRAY_TASK_MIN:-0}" && ! -e $merge_log ]]; then
    if sbatch --job-name=queens-merge --dependency="afterany:$SLURM_ARRAY_JOB_ID" \
        --partition="$SLURM_JOB_PARTITION" ${SLURM_JOB_ACCOUNT:+--account="$SLURM_JOB_ACCOUNT"} \
        --time=10 --output="$merge_log" \
        --wrap="$(printf '%q merge %q/shard-*.json -o %q/total.txt' "$queens" "$folder" "$folder")"; then
        touch "$merge_log"
    else
        echo "warning: no merge job; afterwards, run: queens merge $folder/shard-*.json" >&2
    fi
fi

declare -ri threads=${SLURM_CPUS_ON_NODE:-1}
declare -ri megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * threads))}
if ((megabytes > 0)); then
    set -- "$@" --memory "$((megabytes * 3 / 4))M"
fi
exec "$queens" count "$size" "$@" --shard "$index/$shards" --threads "$threads" --progress always \
    --checkpoint "$folder/shard-$index.checkpoint" --output "$folder/shard-$index.json"
