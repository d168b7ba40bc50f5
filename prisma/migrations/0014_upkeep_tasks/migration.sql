CREATE TABLE "upkeep_tasks" (
    "task" TEXT NOT NULL,
    "subject" INTEGER NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 1,
    "fault" TEXT,
    "alive_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "upkeep_tasks_pkey" PRIMARY KEY ("task", "subject")
);
