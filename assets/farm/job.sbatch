#!/bin/sh
#SBATCH --job-name=@name
#SBATCH --array=1-@tasks
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
# Add your site's options here, such as --partition, --gpus, --mem and --time.
# Blender is the program that $BLENDER names, or else `blender`.
set -eu

# Slurm runs a copy of this script, and the job's files are beside the original.
script=$(squeue --noheader --format=%o --jobs="${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID")
case $script in /*) ;; *) script=$SLURM_SUBMIT_DIR/$script ;; esac

# The array's first task queues task 0, which makes the video or the contact sheet once all the
# others have ended. If one of them failed, it names that one and does not wait for ever.
if [ "$SLURM_ARRAY_TASK_ID" = "$SLURM_ARRAY_TASK_MIN" ] && [ "$SLURM_ARRAY_TASK_ID" != 0 ]; then
    sbatch --array=0 --dependency="afterany:$SLURM_ARRAY_JOB_ID" \
        --partition="$SLURM_JOB_PARTITION" \
        ${SLURM_JOB_ACCOUNT:+"--account=$SLURM_JOB_ACCOUNT"} \
        ${SLURM_JOB_QOS:+"--qos=$SLURM_JOB_QOS"} \
        ${SLURM_MEM_PER_NODE:+"--mem=$SLURM_MEM_PER_NODE"} \
        "$script" ||
        echo "glade: The last task was not queued. When all others end, run: sbatch --array=0 job.sbatch" >&2
fi

exec "${BLENDER:-blender}" --background --factory-startup --python-exit-code 1 \
    --python "${script%/*}/task.py" -- "$SLURM_ARRAY_TASK_ID"
