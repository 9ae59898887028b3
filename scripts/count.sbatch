#!/bin/bash
# Counts N queens in M shards as a Slurm job array, and merges them when the array ends.
#
#     sbatch --array=0-63 --cpus-per-task=16 scripts/count.sbatch 24 64 [FLAGS OF queens count]
#
# Checkpoints, records and the answer (total.txt) go to one folder, queens-24-64. To finish what
# is missing, submit again with those indices and the same count: --memory, --threads and --simd
# may change. QUEENS names the command.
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

# The flags that say what is counted, without those that only say how. They are a string,
# since bash before 4.4 takes an empty array for an unset variable.
declare count_flags='' is_value=''
for argument in "$@"; do
    if [[ $is_value ]]; then
        is_value=
        continue
    fi
    case $argument in
    --memory | --threads | -j | --simd) is_value=yes ;;
    --memory=* | --threads=* | -j* | --simd=*) ;;
    *) count_flags+=${count_flags:+ }$argument ;;
    esac
done

folder_named_for() {
    local suffix=
    if [[ $1 ]]; then suffix=-$(cksum <<<"$1" | cut -d' ' -f1); fi
    echo "queens-$size-$shards$suffix"
}

# What the checkpoints and records in these files, or on standard input, are a count of.
count_in() {
    grep -hos '"count":{[^}]*}' "$@" | sed -n 1p || true
}

# Folders of queens 0.1.0 are named for all flags, so only their files can show whose they are.
find_folder() {
    local folder wanted
    for folder in "$(folder_named_for "$*")" "$(folder_named_for "$count_flags")"; do
        if [[ -d $folder ]]; then echo "$folder" && return; fi
    done
    for folder in "queens-$size-$shards"-*/; do
        [[ -d $folder ]] || continue
        # No count has so many tasks, so this shard is empty.
        wanted=${wanted:-$("$queens" count "$size" "$@" --shard 999999999998/999999999999 | count_in)}
        if [[ -n $wanted && $(count_in "$folder"shard-*.{checkpoint,json}) == "$wanted" ]]; then
            echo "${folder%/}" && return
        fi
    done
    folder_named_for "$count_flags"
}

folder=$(find_folder "$@")
declare -r folder
mkdir -p "$folder"

# The body of the merge job.
merge() {
    if compgen -G "$folder/shard-*.json" >/dev/null; then
        exec "$queens" merge "$folder"/shard-*.json --output "$folder/total.txt"
    fi
    echo "error: no shard has a record; missing: 0-$((shards - 1))" >&2
    exit 2
}

# It runs even if shards fail, since its log then lists them.
submit_merge() {
    sbatch --job-name=queens-merge --dependency="afterany:$SLURM_ARRAY_JOB_ID" \
        --partition="$SLURM_JOB_PARTITION" \
        ${SLURM_JOB_ACCOUNT:+--account="$SLURM_JOB_ACCOUNT"} \
        ${SLURM_JOB_QOS:+--qos="$SLURM_JOB_QOS"} \
        ${SLURM_JOB_RESERVATION:+--reservation="$SLURM_JOB_RESERVATION"} \
        --time=10 --output="$merge_log" <<SCRIPT
#!/bin/bash
$(declare -p queens folder shards)
$(declare -f merge)
merge
SCRIPT
}

# The megabytes of this task, or 0. The variables alone cannot tell: they may be inherited from the
# job that submitted this one, and --mem=0, which asks for all of the node, sets none.
job_memory() {
    local job
    job=$(scontrol --details show job "${SLURM_ARRAY_JOB_ID}_$index") || true
    if [[ $job =~ \ Mem=([1-9][0-9]*) ]]; then
        echo "${BASH_REMATCH[1]}"
    elif [[ $job =~ \ MinMemoryCPU=[1-9] ]]; then
        echo $((${SLURM_MEM_PER_CPU:-0} * threads))
    elif [[ $job =~ \ MinMemoryNode=[1-9] ]]; then
        echo "${SLURM_MEM_PER_NODE:-0}"
    else
        echo 0
    fi
}

# Whichever task is the first to create the merge job's log submits that job.
declare -r merge_log=$folder/merge-$SLURM_ARRAY_JOB_ID.log
if (set -o noclobber && : >"$merge_log") 2>/dev/null && ! submit_merge; then
    rm "$merge_log"
    echo "warning: no merge job; afterwards, run: queens merge $folder/shard-*.json" >&2
fi

# Each engine cuts a count in its own way, and a newer release may prefer another. So all shards
# keep to the one that the folder began with.
if [[ " $*" != *" --engine"* ]]; then
    begun=$(grep -Ehos '"engine": *"[a-z]+"' "$folder"/shard-*.{checkpoint,json}) || true
    if [[ $begun =~ :\ *\"([a-z]+) ]]; then
        set -- "$@" --engine "${BASH_REMATCH[1]}"
    fi
fi

declare -ri threads=${SLURM_CPUS_ON_NODE:-1}
if [[ " $*" != *" --threads"* && " $*" != *" -j"* ]]; then
    set -- "$@" --threads "$threads"
fi
if [[ " $*" != *" --memory"* ]]; then
    megabytes=$(job_memory)
    if ((megabytes > 0)); then
        set -- "$@" --memory "$((megabytes * 3 / 4))M"
    fi
fi
exec "$queens" count "$size" "$@" --shard "$index/$shards" --progress always \
    --checkpoint "$folder/shard-$index.checkpoint" --output "$folder/shard-$index.json"
