// Generated from the API's OpenAPI document by `npm run generate`. Do not edit.

export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Healthz */
        get: operations["healthz"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Readyz
         * @description Ready once it has read Postgres.
         *
         *     A later outage hits every replica alike. Leaving the load balancer then would only turn a 503 that names the
         *     cause into one that does not.
         */
        get: operations["readyz"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Metrics */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/login": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Login Ways */
        get: operations["getLoginWays"];
        put?: never;
        /**
         * Login
         * @description Sets the console's cookie. After too many failures the answer is 429, with `Retry-After`.
         */
        post: operations["login"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/logout": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Logout
         * @description Ends the console session that makes the call. A bearer token stays valid until it is revoked.
         */
        post: operations["logout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/login/oidc": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Begin Provider Login
         * @description Sends a browser to the provider. `next` is the console's page to end at.
         */
        get: operations["beginProviderLogin"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/login/oidc/callback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Finish Provider Login
         * @description Where the provider sends the browser back. It goes on to the console, with a session or with `?loginError=`.
         */
        get: operations["finishProviderLogin"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Me */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change Password
         * @description Ends your other console sessions. Your tokens stay.
         */
        put: operations["changePassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Tokens
         * @description The caller's own. A narrowed token sees only itself.
         */
        get: operations["listTokens"];
        put?: never;
        /**
         * Create Token
         * @description Whatever its scope, it never may do more than you may at the time of its use.
         *
         *     One that is made with a token expires no later than that does.
         */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Users */
        get: operations["listUsers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get User */
        get: operations["getUser"];
        /**
         * Put User
         * @description A disabled user keeps their grants and tokens, and can use none of them.
         */
        put: operations["putUser"];
        post?: never;
        /**
         * Delete User
         * @description With their grants and tokens. Someone from the provider is back at their next login: disable them instead.
         */
        delete: operations["deleteUser"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Groups */
        get: operations["listGroups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/groups/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Group */
        get: operations["getGroup"];
        /**
         * Put Group
         * @description Taking away one of `providerGroups` takes away all of `providerMembers`, until each logs in again.
         */
        put: operations["putGroup"];
        post?: never;
        /**
         * Delete Group
         * @description With its grants.
         */
        delete: operations["deleteGroup"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/grants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Grants
         * @description Groups, then users.
         */
        get: operations["listGrants"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/grants/{kind}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Put Grant */
        put: operations["putGrant"];
        post?: never;
        /**
         * Withdraw Grant
         * @description It closes the streams, terminals and followed logs that were open by it.
         */
        delete: operations["withdrawGrant"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/quota": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Quota
         * @description A project without a quota has no limits, and still shows what it uses.
         */
        get: operations["getQuota"];
        /**
         * Put Quota
         * @description It may be below what is in use. Nothing is stopped for that.
         */
        put: operations["putQuota"];
        post?: never;
        /** Delete Quota */
        delete: operations["deleteQuota"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/engines": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Engines */
        get: operations["listEngines"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/engines/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Engine */
        get: operations["getEngine"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Patch Engine
         * @description Each site has its own. Where several have one of this name, `site` must say which.
         */
        patch: operations["patchEngine"];
        trace?: never;
    };
    "/api/v1/sites": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Sites
         * @description The API's own, those that are registered, and those that only a watchdog has reported.
         */
        get: operations["listSites"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sites/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Site */
        get: operations["getSite"];
        /**
         * Put Site
         * @description Registers a further site, or replaces its credentials or URLs. A kubeconfig is tried first.
         */
        put: operations["putSite"];
        post?: never;
        /**
         * Delete Site
         * @description Forgets its credentials and its mirror, and touches nothing in Kubernetes. With projects, it takes `force`.
         */
        delete: operations["deleteSite"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Projects */
        get: operations["listProjects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Project */
        get: operations["getProject"];
        /**
         * Put Project
         * @description Creates a namespace in which Pod Security `restricted` is enforced, unless it is `privileged`.
         *
         *     It never takes over a namespace that is not marked as a project.
         */
        put: operations["putProject"];
        post?: never;
        /**
         * Delete Project
         * @description Only an empty one: deleting a namespace takes everything in it along, retained volumes too.
         */
        delete: operations["deleteProject"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clusters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Clusters
         * @description The fleet, by project and name.
         */
        get: operations["listClusters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Project Clusters */
        get: operations["listProjectClusters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Cluster */
        get: operations["getCluster"];
        /**
         * Put Cluster
         * @description Creates or replaces, from JSON or YAML. It keeps `config`, `members`, `paused`, `rollout` and `restore`.
         */
        put: operations["putCluster"];
        post?: never;
        /**
         * Delete Cluster
         * @description Its volumes and credentials stay, unless `deletionPolicy` is `Delete`. Refused while others depend on it.
         */
        delete: operations["deleteCluster"];
        options?: never;
        head?: never;
        /**
         * Patch Cluster
         * @description A merge patch of the spec and the labels, as JSON or YAML.
         */
        patch: operations["patchCluster"];
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/connection": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Connection
         * @description Reveals the cluster's credentials, which is audited.
         */
        get: operations["getConnection"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/connection/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rotate Password
         * @description Gives the clients a new password, and ends the old one. Until that is done, a repeat answers for this request.
         */
        post: operations["rotatePassword"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/backups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Backups
         * @description Newest first, with those of deleted clusters.
         */
        get: operations["listBackups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/backups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Project Backups */
        get: operations["listProjectBackups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/backups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Cluster Backups
         * @description Newest first. Those of a deleted namesake are not among them.
         */
        get: operations["listClusterBackups"];
        put?: never;
        /**
         * Back Up
         * @description Without a name, it answers with the one that was asked for earlier, while that waits or runs.
         */
        post: operations["backUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/backups/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Backup */
        get: operations["getBackup"];
        put?: never;
        post?: never;
        /**
         * Delete Backup
         * @description Destroys its data, or cancels it. A cluster's last good backup takes `force`.
         */
        delete: operations["deleteBackup"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/backups/{name}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore Backup
         * @description Makes a new cluster with the backup's data, version, size and config. It never changes one that exists.
         */
        post: operations["restoreBackup"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Next Runs
         * @description The next three runs of a schedule that is not set yet.
         */
        get: operations["nextRuns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/backup-location": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Backup Location */
        get: operations["getBackupLocation"];
        /**
         * Put Backup Location
         * @description Saves it only once the keys have written, listed, read and deleted an object there. A dry run tries none.
         */
        put: operations["putBackupLocation"];
        post?: never;
        /**
         * Delete Backup Location
         * @description Nothing in the bucket is deleted. The answer is what it was, or null if that could not be read.
         */
        delete: operations["deleteBackupLocation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/databases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Databases
         * @description By project and name.
         */
        get: operations["listDatabases"];
        put?: never;
        /**
         * Create Database
         * @description 201 if this request made it, and 200 if it exists with that spec already.
         */
        post: operations["createDatabase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/databases/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Database */
        get: operations["getDatabase"];
        /**
         * Put Database
         * @description Creates or replaces. A field that it withdraws goes back to its default, except version, storage and replicas.
         */
        put: operations["putDatabase"];
        post?: never;
        /**
         * Delete Database
         * @description With its cluster. Volumes and credentials stay, unless `deletionPolicy` is `Delete`; backups always do.
         */
        delete: operations["deleteDatabase"];
        options?: never;
        head?: never;
        /**
         * Patch Database
         * @description A merge patch of the spec and the labels, as JSON or YAML.
         */
        patch: operations["patchDatabase"];
        trace?: never;
    };
    "/api/v1/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Jobs
         * @description Newest first.
         */
        get: operations["listJobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Project Jobs
         * @description Newest first.
         */
        get: operations["listProjectJobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/jobs/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Job */
        get: operations["getJob"];
        /**
         * Put Job
         * @description 201 if this request submitted it, 200 if it exists with that spec, and 409 with another. It never runs twice.
         */
        put: operations["putJob"];
        post?: never;
        /**
         * Delete Job
         * @description With its driver and its log.
         */
        delete: operations["deleteJob"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/jobs/{name}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Job
         * @description Stops it for good, and keeps its state and log. One that has ended stays as it is.
         */
        post: operations["cancelJob"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/jobs/{name}/logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Job Logs
         * @description 409 until the driver has started. `follow` ends when the driver does.
         */
        get: operations["getJobLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workloads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Workloads */
        get: operations["listWorkloads"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Project Workloads */
        get: operations["listProjectWorkloads"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Workload */
        get: operations["getWorkload"];
        /**
         * Put Workload
         * @description It keeps `replicas`, `suspend`, the labels and the files where it omits them. GET's answer can be sent back.
         */
        put: operations["putWorkload"];
        post?: never;
        /**
         * Delete Workload
         * @description Its volumes always stay. Its saved files go with it.
         */
        delete: operations["deleteWorkload"];
        options?: never;
        head?: never;
        /**
         * Patch Workload
         * @description A merge patch of `spec` and `metadata.labels`. This is how it is scaled and suspended.
         */
        patch: operations["patchWorkload"];
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workload Events
         * @description Of the workload and all its parts; newest first.
         */
        get: operations["listWorkloadEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/rollouts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workload Rollouts
         * @description The revisions that Kubernetes keeps, newest first. Jobs and CronJobs have none.
         */
        get: operations["listWorkloadRollouts"];
        put?: never;
        /**
         * Start Workload Rollout
         * @description Rolls out the saved files, or goes back to a revision's pods and files. The saved files stay as they are.
         */
        post: operations["startWorkloadRollout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/restart": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restart Workload
         * @description Replaces every pod, as a rollout does. Send If-Match, and a repeated request does not do so again.
         */
        post: operations["restartWorkload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workload Runs
         * @description The Jobs that a CronJob keeps, newest first.
         */
        get: operations["listWorkloadRuns"];
        put?: never;
        /**
         * Run Workload
         * @description Runs a CronJob now, even a suspended one. 200 if the run with that id exists.
         */
        post: operations["runWorkload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Start Release
         * @description Starts new pods beside the present ones. Until it is promoted, it can be put again with other values.
         */
        put: operations["startRelease"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/release/promote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Promote Release
         * @description Takes every step that can be taken now. Repeat it until `release` is null: a blue-green one takes two.
         */
        post: operations["promoteRelease"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/release/abort": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Abort Release
         * @description Sends all traffic to the old pods, and then removes the new ones.
         */
        post: operations["abortRelease"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/pods": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workload Pods
         * @description Newest first.
         */
        get: operations["listWorkloadPods"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/pods/{pod}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Workload Pod
         * @description Its controller makes another. A Job counts it as one that failed.
         */
        delete: operations["deleteWorkloadPod"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/pods/{pod}/logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Workload Logs
         * @description The passwords of the clusters whose credentials the workload names are masked.
         */
        get: operations["getWorkloadLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workload Files
         * @description A deleted file is listed for as long as it still runs.
         */
        get: operations["listWorkloadFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/files/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Workload File
         * @description The bytes as they were saved. The ETag is the version.
         */
        get: operations["getWorkloadFile"];
        /**
         * Save Workload File
         * @description Stores the body byte for byte as a new version. No pod sees it before a rollout or a release.
         */
        put: operations["saveWorkloadFile"];
        post?: never;
        /**
         * Delete Workload File
         * @description Its versions are kept.
         */
        delete: operations["deleteWorkloadFile"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/versions/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workload File Versions
         * @description Newest first.
         */
        get: operations["listWorkloadFileVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Diff Workload Files
         * @description What is saved, against what the workload runs or is rolling out.
         */
        get: operations["diffWorkloadFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Workload Archive
         * @description A zip of the saved files. Its ETag can guard an upload.
         */
        get: operations["downloadWorkloadArchive"];
        put?: never;
        /**
         * Upload Workload Archive
         * @description Saves every file of a zip, tar or tar.gz, or none.
         */
        post: operations["uploadWorkloadArchive"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/workloads/{name}/tree": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Workload Tree
         * @description From the mirror, which has no Secrets: those of its files are known from the templates that name them.
         */
        get: operations["getWorkloadTree"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/tree": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Cluster Tree
         * @description Asked of Kubernetes, by metadata only. It includes the clusters that were made for this one.
         */
        get: operations["getClusterTree"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/leftovers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Leftovers
         * @description Asked of Kubernetes, since Secrets are among them. A StatefulSet that is scaled in leaves volumes too.
         */
        get: operations["listLeftovers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/leftovers/{kind}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Leftover
         * @description With what it owns. A volume's data is destroyed; one that a pod uses is refused.
         */
        delete: operations["deleteLeftover"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/foreign-kinds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Foreign Kinds */
        get: operations["listForeignKinds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/foreign-kinds/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Foreign Kind */
        get: operations["getForeignKind"];
        /**
         * Put Foreign Kind
         * @description Its CRD may come later. The API cannot give itself rights, so the ClusterRoles are applied with kubectl.
         */
        put: operations["putForeignKind"];
        post?: never;
        /**
         * Delete Foreign Kind
         * @description Its objects leave the mirror, and stay in Kubernetes.
         */
        delete: operations["deleteForeignKind"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/foreign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Foreign Objects */
        get: operations["listForeignObjects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/foreign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Project Foreign Objects */
        get: operations["listProjectForeignObjects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/foreign/{foreign_kind}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Foreign Objects Of Kind */
        get: operations["listForeignObjectsOfKind"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/foreign/{foreign_kind}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Foreign Object */
        get: operations["getForeignObject"];
        /**
         * Put Foreign Object
         * @description Creates it, or replaces its spec. What GET gave may be sent back.
         */
        put: operations["putForeignObject"];
        post?: never;
        /**
         * Delete Foreign Object
         * @description Its own operator decides what becomes of its pods and its data.
         */
        delete: operations["deleteForeignObject"];
        options?: never;
        head?: never;
        /** Patch Foreign Object */
        patch: operations["patchForeignObject"];
        trace?: never;
    };
    "/api/v1/projects/{project}/foreign/{foreign_kind}/{name}/pods": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Foreign Pods
         * @description Empty if the registration does not say how to find them. The stream has no frames of these.
         */
        get: operations["listForeignPods"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/foreign/{foreign_kind}/{name}/pods/{pod}/logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Foreign Pod Logs
         * @description Nothing in it is masked, since Moorage does not know this operator's passwords.
         */
        get: operations["getForeignPodLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Members */
        get: operations["listMembers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members/{member}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Member */
        get: operations["getMember"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Patch Member
         * @description Stops, starts, debugs or resizes one member. Answers 409 if its pod may not go now.
         */
        patch: operations["patchMember"];
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members/{member}/restart": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restart Member
         * @description Gives the member a new pod. A leader hands over first.
         */
        post: operations["restartMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members/{member}/switchover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Switchover Member
         * @description Has this member, which leads, hand over to a peer that the engine picks.
         */
        post: operations["switchoverMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members/{member}/rebuild": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rebuild Member
         * @description Empties the member's volume and fills it from its peers. Refused on the last copy.
         */
        post: operations["rebuildMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members/{member}/force": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Force Member
         * @description Lets the one step that waits for this member through the gate. It is audited.
         */
        post: operations["forceMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/update": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Update Cluster
         * @description Rolls out the image and pod template that a newer Moorage brought, while `status.updateWaiting`.
         */
        post: operations["updateCluster"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/members/{member}/logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Logs */
        get: operations["getLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/commands/{command}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run Command
         * @description It begins once the cluster is whole and at rest. While it waits or runs, repeating this answers for that one.
         */
        post: operations["runCommand"];
        /**
         * Cancel Command
         * @description Cancels it if it waits or runs. What it has done so far stays done.
         */
        delete: operations["cancelCommand"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Metrics
         * @description The engine's columns and tables, and what each member uses, as Prometheus last scraped them.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/charts/{chart}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Chart
         * @description One of the `charts` in the engine's catalog entry.
         */
        get: operations["getChart"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Usage
         * @description The fullest volume of each cluster. Of several sites, a slow one is left out unless `site` names it.
         */
        get: operations["getUsage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/alerts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Alerts
         * @description Firing before silenced, critical before warning, then newest first.
         *
         *     An empty list is good news only for the sites whose `alerting` is `Working`.
         */
        get: operations["listAlerts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/silences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Silences
         * @description Those that have not ended, the next to end first. A cluster's include those of its whole project.
         */
        get: operations["listSilences"];
        put?: never;
        /**
         * Create Silence
         * @description Takes the operator grant on the project, or an admin for an alert about the platform.
         */
        post: operations["createSilence"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/silences/{silence_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * End Silence
         * @description Ends it now. Who may is decided by its matchers as Alertmanager has them.
         */
        delete: operations["endSilence"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Files
         * @description A deleted file is listed for as long as it still runs.
         */
        get: operations["listFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/files/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get File
         * @description The bytes as they were saved. The ETag is the version.
         */
        get: operations["getFile"];
        /**
         * Save File
         * @description Stores the body byte for byte as a new version. No member sees it before a rollout.
         */
        put: operations["saveFile"];
        post?: never;
        /**
         * Delete File
         * @description Its versions are kept. If the engine has a default for the path, that stands in again.
         */
        delete: operations["deleteFile"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/versions/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List File Versions
         * @description Newest first.
         */
        get: operations["listFileVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Diff Files
         * @description What is saved, against the revision that the cluster runs or is rolling out.
         */
        get: operations["diffFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Archive
         * @description A zip of the saved files, over the engine's defaults. Its ETag can guard an upload.
         */
        get: operations["downloadArchive"];
        put?: never;
        /**
         * Upload Archive
         * @description Saves every file of a zip, tar or tar.gz, or none. No member sees them before a rollout.
         */
        post: operations["uploadArchive"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/rollouts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Rollouts
         * @description Newest first.
         */
        get: operations["listRollouts"];
        put?: never;
        /**
         * Start Rollout
         * @description Rolls out the saved files, or goes back to a revision. If that changes nothing, answers 200 with the last.
         */
        post: operations["startRollout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/rollouts/continue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Continue Rollout
         * @description Lets a canary go on.
         */
        post: operations["continueRollout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Events
         * @description Of the cluster, its pods and its volumes; newest first.
         */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/clusters/{name}/timeline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Timeline
         * @description Events, rollouts, failovers, saved files, backups and who did what; newest first.
         */
        get: operations["listTimeline"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/volumes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Volumes
         * @description The volumes that deleted clusters and removed members have left.
         */
        get: operations["listVolumes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/projects/{project}/volumes/{volume}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Volume
         * @description Destroys a retained volume and its data. One that a member or a pod uses is refused.
         */
        delete: operations["deleteVolume"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/nodes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Nodes */
        get: operations["listNodes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Audit
         * @description Newest first. A project's admins get the entries of their projects.
         */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Audit
         * @description All that `GET /audit` would list, as a file. Should Postgres fail halfway, the download breaks off.
         */
        get: operations["exportAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Acknowledgement */
        Acknowledgement: {
            /** Id */
            id: string;
            action: components["schemas"]["Action"] | null;
            /** Member */
            member: string | null;
            /** Command */
            command: string | null;
            outcome: components["schemas"]["Outcome"];
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Begun
             * @description Whether its step has been recorded. If the pod is gone after that, the request did it.
             * @default false
             */
            begun: boolean;
            /**
             * Step
             * @description For Force: the one step that it let through.
             */
            step: string | null;
            /**
             * Digest
             * @description Of the request that is answered, so that an id can be used again for another.
             * @default
             */
            digest: string;
        };
        /**
         * Action
         * @enum {string}
         */
        Action: "Restart" | "Switchover" | "Rebuild" | "Force" | "Update" | "Run" | "RotatePassword";
        /** AlertView */
        AlertView: {
            /**
             * Id
             * @description The same whenever this alert fires for the same thing.
             */
            id: string;
            /** Site */
            site: string;
            /** Name */
            name: string;
            /**
             * Severity
             * @enum {string}
             */
            severity: "critical" | "warning";
            /**
             * State
             * @description `Inhibited`: Alertmanager holds it back, since a graver alert says the same.
             * @enum {string}
             */
            state: "Firing" | "Silenced" | "Inhibited";
            /**
             * Project
             * @description Unset for an alert about the platform.
             */
            project: string | null;
            /** Cluster */
            cluster: string | null;
            /** Member */
            member: string | null;
            /** Summary */
            summary: string;
            /**
             * Description
             * @description What to do.
             */
            description: string;
            /**
             * Startsat
             * Format: date-time
             */
            startsAt: string;
            /** Silencedby */
            silencedBy: string[];
            /** Labels */
            labels: {
                [key: string]: string;
            };
            /**
             * Stale
             * @description Alerting does not work on its site, so it may have been resolved.
             */
            stale: boolean;
        };
        /**
         * Alerting
         * @enum {string}
         */
        Alerting: "Working" | "NotConfigured" | "Unreachable" | "NoHeartbeat" | "Unknown";
        /** Amounts */
        Amounts: {
            /** Cpu */
            cpu: number | string | null;
            /** Memory */
            memory: number | string | null;
        };
        /** Amounts */
        AmountsInput: {
            /** Cpu */
            cpu?: number | string | null;
            /** Memory */
            memory?: number | string | null;
        };
        /** AmountsPatch */
        AmountsPatchInput: {
            /** Cpu */
            cpu?: number | string | null;
            /** Memory */
            memory?: number | string | null;
        };
        /**
         * AnyJobSpec
         * @description What every job has. An engine adds fields, which its catalog entry's `jobSchema` describes.
         */
        AnyJobSpec: {
            /**
             * Cluster
             * @description The cluster in this project that runs it.
             */
            cluster: string;
            /**
             * Files
             * @description Contents by name, laid out in the driver's working folder.
             * @default {}
             */
            files: {
                [key: string]: string;
            };
            /**
             * @description Of the driver.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources: components["schemas"]["Resources"];
            /**
             * Cancel
             * @description Stops it for good.
             * @default false
             */
            cancel: boolean;
        } & {
            [key: string]: unknown;
        };
        /**
         * AnyJobSpec
         * @description What every job has. An engine adds fields, which its catalog entry's `jobSchema` describes.
         */
        AnyJobSpecInput: {
            /**
             * Cluster
             * @description The cluster in this project that runs it.
             */
            cluster: string;
            /**
             * Files
             * @description Contents by name, laid out in the driver's working folder.
             * @default {}
             */
            files?: {
                [key: string]: string;
            };
            /**
             * @description Of the driver.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources?: components["schemas"]["ResourcesInput"];
            /**
             * Cancel
             * @description Stops it for good.
             * @default false
             */
            cancel?: boolean;
        } & {
            [key: string]: unknown;
        };
        /** ArchivePlan */
        ArchivePlan: {
            /**
             * Folder
             * @description What was taken off the front of every path; empty if nothing was.
             */
            folder: string;
            /**
             * Skipped
             * @description What an operating system or version control left in the archive.
             */
            skipped: string[];
            /**
             * Dryrun
             * @default true
             * @constant
             */
            dryRun: true;
            /**
             * Token
             * @description Give it with a cluster's write or rollout, to insist on exactly these changes in exactly this order.
             */
            token: string;
            /** Changed */
            changed: boolean;
            /**
             * Changes
             * @default []
             */
            changes: components["schemas"]["FieldChange"][];
            /**
             * Files
             * @default []
             */
            files: components["schemas"]["FileDiff"][];
            /**
             * Rendered
             * @description What each member would read, if the write makes a revision.
             * @default []
             */
            rendered: components["schemas"]["RenderedMember"][];
            /**
             * Steps
             * @description In order.
             * @default []
             */
            steps: components["schemas"]["ForecastStep"][];
            /**
             * Restarts
             * @description The members that would get a new pod, in order.
             * @default []
             */
            restarts: string[];
            /**
             * Blockers
             * @description What would hold the steps now.
             * @default []
             */
            blockers: string[];
            /**
             * Waiting
             * @description What would still be held after the steps: by a canary, a halt or a pause.
             * @default []
             */
            waiting: components["schemas"]["Wait"][];
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
            /**
             * Filewarnings
             * @description Those of `warnings` that are about a file, with path and line apart.
             * @default []
             */
            fileWarnings: components["schemas"]["FileWarning"][];
            /**
             * Notices
             * @description What the engine wants its users to know.
             * @default []
             */
            notices: string[];
            /** Unchanged */
            unchanged: string[];
        };
        /** AuditEntry */
        AuditEntry: {
            /** Id */
            id: number;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            source: components["schemas"]["DeedSource"];
            /** Actor */
            actor: string;
            action: components["schemas"]["Deed"];
            outcome: components["schemas"]["DeedOutcome"];
            /** Project */
            project: string | null;
            /** Cluster */
            cluster: string | null;
            /** Clusteruid */
            clusterUid: string | null;
            /**
             * Changes
             * @description A saved file is named by its path and versions, and an inline one by its digests.
             */
            changes: components["schemas"]["FieldChange"][];
            /** Detail */
            detail: {
                [key: string]: unknown;
            };
        };
        /** BackupBody */
        BackupBodyInput: {
            /**
             * Name
             * @description With a name, repeating the request never makes a second backup.
             */
            name?: string | null;
        };
        /**
         * BackupLocation
         * @description An S3 bucket, or a folder in one. Members hold these keys, so they should open nothing else.
         */
        BackupLocationInput: {
            /**
             * Endpoint
             * @description Unset: Amazon S3.
             */
            endpoint?: string | null;
            /**
             * Region
             * @default us-east-1
             */
            region?: string;
            /** Bucket */
            bucket: string;
            /**
             * Prefix
             * @description A folder in the bucket.
             * @default
             */
            prefix?: string;
            /** Accesskey */
            accessKey: string;
            /**
             * Secretkey
             * Format: password
             */
            secretKey: string;
        };
        /** BackupMetadata */
        BackupMetadata: {
            /** Name */
            name: string;
            /** Namespace */
            namespace: string;
            /** Uid */
            uid: string;
            /**
             * Labels
             * @default {}
             */
            labels: {
                [key: string]: string;
            };
            /**
             * Creationtimestamp
             * Format: date-time
             */
            creationTimestamp: string;
        };
        /**
         * BackupPhase
         * @enum {string}
         */
        BackupPhase: "Pending" | "Running" | "Completed" | "Failed";
        /**
         * BackupPlan
         * @description Backups on a schedule, to the project's backup location.
         */
        BackupPlan: {
            /**
             * Enabled
             * @default true
             */
            enabled: boolean;
            /**
             * Schedule
             * @description In cron's five fields.
             * @default 0 2 * * *
             */
            schedule: string;
            /**
             * Timezone
             * @description Of the schedule, by its IANA name.
             * @default UTC
             */
            timeZone: string;
            /**
             * Keep
             * @description How many complete backups of the schedule stay. Those that were asked for stay until they are deleted.
             * @default 7
             */
            keep: number;
        };
        /**
         * BackupPlan
         * @description Backups on a schedule, to the project's backup location.
         */
        BackupPlanInput: {
            /**
             * Enabled
             * @default true
             */
            enabled?: boolean;
            /**
             * Schedule
             * @description In cron's five fields.
             * @default 0 2 * * *
             */
            schedule?: string;
            /**
             * Timezone
             * @description Of the schedule, by its IANA name.
             * @default UTC
             */
            timeZone?: string;
            /**
             * Keep
             * @description How many complete backups of the schedule stay. Those that were asked for stay until they are deleted.
             * @default 7
             */
            keep?: number;
        };
        /** BackupSpec */
        BackupSpec: {
            /** Cluster */
            cluster: string;
            /**
             * Slot
             * @description The time of the schedule that it is for. Unset: it was asked for, and retention leaves it alone.
             */
            slot: string | null;
            /**
             * Folder
             * @description Set by the operator on a backup that it found in the bucket.
             */
            folder: string | null;
            /**
             * Discard
             * @description Deletes its data from the bucket, and then this resource. It cancels a backup that is running.
             * @default false
             */
            discard: boolean;
        };
        /** BackupStatus */
        BackupStatus: {
            /** @default Pending */
            phase: components["schemas"]["BackupPhase"];
            /**
             * Message
             * @description What it waits for, or why it failed.
             * @default
             */
            message: string;
            /** Engine */
            engine: string | null;
            /** Kind */
            kind: string | null;
            /** Clusteruid */
            clusterUid: string | null;
            /** Version */
            version: string | null;
            /**
             * Member
             * @description The member that it is taken from.
             */
            member: string | null;
            /**
             * Poduid
             * @description Of the pod that takes it.
             */
            podUid: string | null;
            /**
             * Location
             * @description The project's backup location when it was taken or last found, as an address.
             */
            location: string | null;
            /**
             * Folder
             * @description Below the location.
             */
            folder: string | null;
            /** Startedat */
            startedAt: string | null;
            /**
             * Completedat
             * @description For one that failed, too.
             */
            completedAt: string | null;
            /** Sizebytes */
            sizeBytes: number | null;
            /**
             * Pointintime
             * @description Whether the archived log goes on from it, so that a restore can name a time after `completedAt`.
             * @default false
             */
            pointInTime: boolean;
            /**
             * Clusterspec
             * @description What a cluster that is restored from it gets, where its own spec says nothing.
             * @default {}
             */
            clusterSpec: {
                [key: string]: unknown;
            };
        };
        /** BackupSummary */
        BackupSummary: {
            /**
             * Last
             * @description The newest complete backup.
             */
            last: string | null;
            /**
             * Lastat
             * @description When that began.
             */
            lastAt: string | null;
            /**
             * Problem
             * @description Why backups cannot be taken, or why the latest one failed.
             */
            problem: string | null;
            /**
             * Overdue
             * @description A slot is over an hour past, and no backup since is complete or running.
             * @default false
             */
            overdue: boolean;
            /**
             * Schedule
             * @description The schedule and time zone that the following fields are for. Unset: none is enabled.
             */
            schedule: string | null;
            /**
             * Since
             * @description When that schedule was set.
             */
            since: string | null;
            /**
             * Dueafter
             * @description The last slot that got its backup, or else `since`. Only later slots are fired.
             */
            dueAfter: string | null;
            /**
             * Nextruns
             * @default []
             */
            nextRuns: string[];
        };
        /** BackupView */
        BackupView: {
            /** Apiversion */
            apiVersion: string;
            /** Kind */
            kind: string;
            metadata: components["schemas"]["BackupMetadata"];
            spec: components["schemas"]["BackupSpec"];
            status: components["schemas"]["BackupStatus"];
            /** Site */
            site: string;
            /**
             * Clusteruid
             * @description Of the cluster that was backed up. A cluster of that name with another UID is only its namesake.
             */
            clusterUid: string | null;
        };
        /** BodyMetadata */
        BodyMetadataInput: {
            /** Name */
            name?: string | null;
            /**
             * Namespace
             * @description If given, these two must be the ones in the address.
             */
            namespace?: string | null;
            /**
             * Labels
             * @description Unset: as they were.
             */
            labels?: {
                [key: string]: string;
            } | null;
        };
        /**
         * Budget
         * @description A pool's PodDisruptionBudget.
         */
        Budget: {
            /** Minavailable */
            minAvailable: number;
            /**
             * Evictunready
             * @default false
             */
            evictUnready: boolean;
            /**
             * Closedbecause
             * @description What keeps a drain from evicting any of the pool's serving members.
             * @default []
             */
            closedBecause: string[];
        };
        /** Canary */
        Canary: {
            of: components["schemas"]["RolloutSpec"];
            /**
             * Revision
             * @description The one revision that it holds; unset until a rollout begins.
             */
            revision: number | null;
        };
        /**
         * Capability
         * @enum {string}
         */
        Capability: "Switchover" | "Membership" | "Rebuild" | "Synchronous" | "LivePassword" | "Backup" | "PointInTime";
        /** Cause */
        Cause: {
            /**
             * Field
             * @description A path in the body such as `spec.replicas`, a parameter's name, or a file's path.
             */
            field: string;
            /** Message */
            message: string;
            /**
             * Line
             * @default null
             */
            line: number | null;
        };
        /**
         * Caution
         * @description A setting that is allowed, and worth a warning.
         */
        Caution: {
            /** Key */
            key: string;
            /**
             * Matching
             * @description A regular expression for the whole value.
             */
            matching: string;
            /** Message */
            message: string;
        };
        /** Chart */
        Chart: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Description */
            description: string;
            /**
             * Unit
             * @default count
             * @enum {string}
             */
            unit: "count" | "bytes" | "seconds" | "ratio" | "cores" | "perSecond" | "bytesPerSecond";
            /** Series */
            series: components["schemas"]["Series"][];
        };
        /** ChartData */
        ChartData: {
            /**
             * Times
             * @description Evenly spaced, in seconds since 1970. They end now, and begin no earlier than the cluster did.
             */
            times: number[];
            /** Lines */
            lines: components["schemas"]["Line"][];
            /**
             * Omitted
             * @description How many further lines there are. Those with the highest peaks are kept.
             */
            omitted: number;
        };
        /** ClusterBody */
        ClusterBodyInput: {
            /** Apiversion */
            apiVersion?: "moorage.io/v1" | null;
            /**
             * Kind
             * @description Needed to create a cluster.
             */
            kind?: string | null;
            /** @default {} */
            metadata?: components["schemas"]["BodyMetadataInput"];
            spec?: components["schemas"]["SpecInput"] | null;
        };
        /**
         * ClusterPatch
         * @description A merge patch: a value replaces, an object merges, and null removes.
         */
        ClusterPatchInput: {
            /** Metadata */
            metadata?: {
                [key: string]: unknown;
            } | null;
            /** Spec */
            spec?: {
                [key: string]: unknown;
            } | null;
        };
        /** ClusterStatus */
        ClusterStatus: {
            /**
             * Members
             * @default []
             */
            members: components["schemas"]["MemberStatus"][];
            /**
             * Dependencies
             * @default []
             */
            dependencies: components["schemas"]["DependencyStatus"][];
            /**
             * Devices
             * @description Those in the spec, and those that were taken off it and are not yet wiped.
             * @default []
             */
            devices: components["schemas"]["DeviceStatus"][];
            /**
             * Trouble
             * @description What is wrong with the cluster as a whole, even if every member serves.
             */
            trouble: string | null;
            /**
             * Jobs
             * @default []
             */
            jobs: components["schemas"]["EngineJob"][];
            password: components["schemas"]["Password"] | null;
            /**
             * Strangers
             * @description Members that are gone, and that the engine still remembers.
             * @default []
             */
            strangers: string[];
            /**
             * Upkeep
             * @description What the engine wants to put in order, once nothing else is in hand.
             */
            upkeep: string | null;
            /**
             * Barredversions
             * @description Versions that cannot read this cluster's data any more, each with the reason.
             * @default {}
             */
            barredVersions: {
                [key: string]: string;
            };
            /**
             * Floors
             * @description By pool. Scale-in to fewer members waits.
             * @default {}
             */
            floors: {
                [key: string]: components["schemas"]["Floor"];
            };
            /**
             * Demands
             * @description By pool, how many members the engine needs for what it serves. A number in the spec goes before this.
             * @default {}
             */
            demands: {
                [key: string]: number;
            };
            /**
             * Founders
             * @description The size of each pool at creation. It holds until bootstrap is done, so that all start with one list.
             * @default {}
             */
            founders: {
                [key: string]: number;
            };
            /**
             * Bootstrapped
             * @default false
             */
            bootstrapped: boolean;
            /**
             * Revision
             * @description The wanted revision.
             */
            revision: number | null;
            /**
             * Preparedrevision
             * @description The last one for which the engine was prepared.
             */
            preparedRevision: number | null;
            /**
             * Stablerevision
             * @description The last one on which every running member served.
             */
            stableRevision: number | null;
            /**
             * Previousstablerevision
             * @description The stable one before that, which is where an undo leads.
             */
            previousStableRevision: number | null;
            /**
             * Revisions
             * @description The wanted and the stable one, and each that a member is pinned to.
             * @default []
             */
            revisions: components["schemas"]["RevisionSummary"][];
            /**
             * Revisionproblem
             * @description Why the spec has not become a revision. Meanwhile the one before stays wanted.
             */
            revisionProblem: string | null;
            /**
             * Updatewaiting
             * @description Moorage has a newer image or pod template. An Update request brings it, as does new config or a new version.
             * @default false
             */
            updateWaiting: boolean;
            canary: components["schemas"]["Canary"] | null;
            halt: components["schemas"]["Halt"] | null;
            operation: components["schemas"]["Operation"] | null;
            /**
             * Requests
             * @default []
             */
            requests: components["schemas"]["Acknowledgement"][];
            /** @default Creating */
            phase: components["schemas"]["Phase"];
            /**
             * Message
             * @description The phase, in a sentence.
             * @default
             */
            message: string;
            /**
             * Observedgeneration
             * @default 0
             */
            observedGeneration: number;
            /** Version */
            version: string | null;
            /**
             * Replicas
             * @default 0
             */
            replicas: number;
            /**
             * Readyreplicas
             * @default 0
             */
            readyReplicas: number;
            /**
             * Updatedreplicas
             * @default 0
             */
            updatedReplicas: number;
            /**
             * Conditions
             * @default []
             */
            conditions: components["schemas"]["Condition"][];
            lead: components["schemas"]["Lead"] | null;
            /**
             * Progress
             * @description How far the engine has come with a step that takes more than one pass.
             */
            progress: string | null;
            /**
             * Waiting
             * @default []
             */
            waiting: components["schemas"]["Wait"][];
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
            /**
             * Budgets
             * @default {}
             */
            budgets: {
                [key: string]: components["schemas"]["Budget"];
            };
            /**
             * External
             * @description Where clients outside Kubernetes connect first, as HOST:PORT. Any of them will do.
             * @default []
             */
            external: string[];
            /**
             * Facts
             * @description What the engine says of the whole cluster, by title.
             * @default {}
             */
            facts: {
                [key: string]: string;
            };
            /**
             * Dependents
             * @description Clusters that run on this one, or name it in `dependsOn`.
             * @default []
             */
            dependents: string[];
            backups: components["schemas"]["BackupSummary"] | null;
            restoredFrom: components["schemas"]["Origin"] | null;
            /** Rolloutid */
            rolloutId: string | null;
            /**
             * Enginestate
             * @description What the engine's cluster steps need to remember.
             * @default {}
             */
            engineState: {
                [key: string]: string;
            };
        };
        /** ClusterUsage */
        ClusterUsage: {
            /** Project */
            project: string;
            /** Cluster */
            cluster: string;
            /**
             * Disk
             * @description How full its fullest volume is, from 0 to 1.
             */
            disk: number;
            /**
             * Member
             * @description Whose volume that is.
             */
            member: string;
        };
        /**
         * ClusterView
         * @description The resource, and what only the platform knows.
         */
        ClusterView: {
            /** Apiversion */
            apiVersion: string;
            /** Kind */
            kind: string;
            metadata: components["schemas"]["Metadata"];
            spec: components["schemas"]["Spec"];
            status: components["schemas"]["ClusterStatus"];
            /** Site */
            site: string;
            /**
             * Stale
             * @description The site's mirror is behind, so the status may no longer be true.
             */
            stale: boolean;
            /**
             * Filespending
             * @description The saved files differ from those that the cluster runs or is rolling out.
             */
            filesPending: boolean;
            /**
             * Database
             * @description The Database that owns it. What that states is changed there, and that is what is deleted.
             */
            database: string | null;
        };
        /**
         * Column
         * @description A number that members report as a metric.
         */
        Column: {
            /** Metric */
            metric: string;
            /** Title */
            title: string;
            /** Description */
            description: string;
            /**
             * Unit
             * @default count
             * @enum {string}
             */
            unit: "count" | "bytes" | "seconds" | "ratio" | "cores" | "perSecond" | "bytesPerSecond";
        };
        /**
         * Command
         * @description Something that a `Run` request can ask of a whole cluster.
         */
        Command: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Description */
            description: string;
            /**
             * Irreversible
             * @default false
             */
            irreversible: boolean;
        };
        /** Condition */
        Condition: {
            /** Type */
            type: string;
            /**
             * Status
             * @enum {string}
             */
            status: "True" | "False";
            /** Reason */
            reason: string;
            /**
             * Message
             * @default
             */
            message: string;
            /** Observedgeneration */
            observedGeneration: number;
            /**
             * Lasttransitiontime
             * Format: date-time
             */
            lastTransitionTime: string;
        };
        /**
         * ConfigSpec
         * @description The cluster's files. The engine's defaults stand in for any that are not given.
         */
        ConfigSpec: {
            /**
             * Bundle
             * @description A bundle in the object store. A rollout from the API sets it.
             */
            bundle: string | null;
            /**
             * Files
             * @description Contents by relative path, for Helm and GitOps.
             * @default {}
             */
            files: {
                [key: string]: string;
            };
            /**
             * Secrets
             * @description Secrets in the project whose keys the files may use, as @@{secret.NAME.KEY}.
             * @default []
             */
            secrets: string[];
        };
        /**
         * ConfigSpec
         * @description The cluster's files. The engine's defaults stand in for any that are not given.
         */
        ConfigSpecInput: {
            /**
             * Bundle
             * @description A bundle in the object store. A rollout from the API sets it.
             */
            bundle?: string | null;
            /**
             * Files
             * @description Contents by relative path, for Helm and GitOps.
             * @default {}
             */
            files?: {
                [key: string]: string;
            };
            /**
             * Secrets
             * @description Secrets in the project whose keys the files may use, as @@{secret.NAME.KEY}.
             * @default []
             */
            secrets?: string[];
        };
        /** Connection */
        Connection: {
            /** Host */
            host: string;
            /** Port */
            port: number;
            /** Username */
            username: string;
            /** Password */
            password: string;
            /** Uri */
            uri: string;
            /**
             * Command
             * @description A shell command that connects, from inside the Kubernetes cluster.
             */
            command: string;
            /**
             * External
             * @description With `spec.expose`: where clients outside Kubernetes connect first, as HOST:PORT. Any of them will do.
             */
            external: string[];
            /**
             * Passwordrotatedat
             * @description Unset if it was never rotated.
             */
            passwordRotatedAt: string | null;
            /**
             * Passwordapplied
             * @description Whether the engine has this password yet. Until then, the one before it may still be the one that works.
             */
            passwordApplied: boolean;
        };
        /** Container */
        Container: {
            /** Name */
            name: string;
            /** Ready */
            ready: boolean;
            /** Restarts */
            restarts: number;
            /**
             * Reason
             * @description Why it is not running.
             */
            reason: string | null;
            /** Lastexitcode */
            lastExitCode: number | null;
            /** Lastexitreason */
            lastExitReason: string | null;
        };
        /** ContinueBody */
        ContinueBodyInput: {
            /**
             * Maxupdated
             * @description Wait again once this many members are updated. Unset: go to the end.
             */
            maxUpdated?: number | null;
        };
        /** DatabaseBody */
        DatabaseBodyInput: {
            /** Apiversion */
            apiVersion?: ("v1" | "moorage.io/v1") | null;
            /** Kind */
            kind?: "Database" | null;
            /**
             * @description POST needs `name` and `namespace`, which is the project.
             * @default {}
             */
            metadata?: components["schemas"]["BodyMetadataInput"];
            spec: components["schemas"]["DatabaseSpecInput"];
        };
        /** DatabaseConnection */
        DatabaseConnection: {
            /** Host */
            host: string;
            /** Port */
            port: number;
            /** Username */
            username: string;
            /**
             * Secret
             * @description The Secret in the project that has host, port, username, password and uri.
             */
            secret: string;
        };
        /**
         * DatabaseSpec
         * @description What is unset is left to the cluster: the engine's default, until someone sets it there.
         */
        DatabaseSpec: {
            /**
             * Engine
             * @description Such as mysql, postgresql or redis. It cannot change.
             */
            engine: string;
            /**
             * Version
             * @description A short one, such as 8.0, means its newest patch at the time when it is set.
             */
            version: string | null;
            /**
             * Storage
             * @description The size of each member's volume. It can grow, and never shrinks.
             */
            storage: number | string | null;
            /**
             * Replicas
             * @description How many members.
             */
            replicas: number | null;
            backup: components["schemas"]["BackupPlan"] | null;
            resources: components["schemas"]["Resources"] | null;
            /**
             * Storageclass
             * @description For volumes that are made from now on.
             */
            storageClass: string | null;
            /** @description Volumes and credentials outlive the database, unless this is Delete. */
            deletionPolicy: components["schemas"]["DeletionPolicy"] | null;
            /**
             * Adoptvolumes
             * @description Take over the volumes and credentials that a deleted database of this name left.
             */
            adoptVolumes: boolean | null;
        };
        /**
         * DatabaseSpec
         * @description What is unset is left to the cluster: the engine's default, until someone sets it there.
         */
        DatabaseSpecInput: {
            /**
             * Engine
             * @description Such as mysql, postgresql or redis. It cannot change.
             */
            engine: string;
            /**
             * Version
             * @description A short one, such as 8.0, means its newest patch at the time when it is set.
             */
            version?: string | null;
            /**
             * Storage
             * @description The size of each member's volume. It can grow, and never shrinks.
             */
            storage?: number | string | null;
            /**
             * Replicas
             * @description How many members.
             */
            replicas?: number | null;
            backup?: components["schemas"]["BackupPlanInput"] | null;
            resources?: components["schemas"]["ResourcesInput"] | null;
            /**
             * Storageclass
             * @description For volumes that are made from now on.
             */
            storageClass?: string | null;
            /** @description Volumes and credentials outlive the database, unless this is Delete. */
            deletionPolicy?: components["schemas"]["DeletionPolicyInput"] | null;
            /**
             * Adoptvolumes
             * @description Take over the volumes and credentials that a deleted database of this name left.
             */
            adoptVolumes?: boolean | null;
        };
        /** DatabaseStatus */
        DatabaseStatus: {
            /** @default Creating */
            phase: components["schemas"]["Phase"];
            /**
             * Message
             * @description The phase, in a sentence.
             * @default
             */
            message: string;
            /**
             * Observedgeneration
             * @default 0
             */
            observedGeneration: number;
            /**
             * Kind
             * @description Of its cluster, which has the same name.
             */
            kind: string | null;
            /** Version */
            version: string | null;
            /**
             * Replicas
             * @default 0
             */
            replicas: number;
            /**
             * Readyreplicas
             * @default 0
             */
            readyReplicas: number;
            /**
             * Conditions
             * @default []
             */
            conditions: components["schemas"]["Condition"][];
            connection: components["schemas"]["DatabaseConnection"] | null;
            /** @description The last backup, and the schedule's next runs. */
            backups: components["schemas"]["BackupSummary"] | null;
        };
        /** DatabaseView */
        DatabaseView: {
            /** Apiversion */
            apiVersion: string;
            /** Kind */
            kind: string;
            metadata: components["schemas"]["Metadata"];
            spec: components["schemas"]["DatabaseSpec"];
            status: components["schemas"]["DatabaseStatus"];
            /** Site */
            site: string;
            /**
             * Stale
             * @description The site's mirror is behind, so the status may no longer be true.
             */
            stale: boolean;
        };
        /**
         * Deed
         * @enum {string}
         */
        Deed: "CreateCluster" | "ChangeCluster" | "Scale" | "Resize" | "ChangeVersion" | "Pause" | "Resume" | "StopMember" | "StartMember" | "DebugMember" | "ResizeMember" | "Restart" | "Switchover" | "Force" | "Rebuild" | "SaveFiles" | "RollOut" | "RollBack" | "ContinueRollout" | "Update" | "RunCommand" | "CancelCommand" | "OpenTerminal" | "RevealSecret" | "RotatePassword" | "Silence" | "EndSilence" | "BackUp" | "Restore" | "SetBackupLocation" | "DeleteBackupLocation" | "ChangeBackup" | "DeleteBackup" | "SetDatabase" | "DeleteDatabase" | "SubmitJob" | "CancelJob" | "ChangeJob" | "DeleteJob" | "CreateWorkload" | "ChangeWorkload" | "DeleteWorkload" | "StartRelease" | "PromoteRelease" | "AbortRelease" | "RunWorkload" | "DeleteLeftover" | "CreateForeignObject" | "ChangeForeignObject" | "DeleteForeignObject" | "SetForeignKind" | "DeleteForeignKind" | "DeleteCluster" | "DeleteVolume" | "SetProject" | "DeleteProject" | "SetSite" | "DeleteSite" | "ChangeEngine" | "CreateToken" | "RevokeToken" | "SetUser" | "DeleteUser" | "SetPassword" | "SetGroup" | "DeleteGroup" | "SetGrant" | "WithdrawGrant" | "LogIn" | "SetQuota" | "DeleteQuota" | "Request";
        /**
         * DeedOutcome
         * @description Of the write. What the operator makes of it is in the cluster's status and events.
         * @enum {string}
         */
        DeedOutcome: "Succeeded" | "Failed" | "Unknown" | "Refused";
        /**
         * DeedSource
         * @enum {string}
         */
        DeedSource: "Moorage" | "Kubernetes";
        /** DeletionPlan */
        DeletionPlan: {
            /**
             * Dryrun
             * @default true
             * @constant
             */
            dryRun: true;
            /**
             * Token
             * @description Give it with a cluster's write or rollout, to insist on exactly these changes in exactly this order.
             */
            token: string;
            /** Changed */
            changed: boolean;
            /**
             * Changes
             * @default []
             */
            changes: components["schemas"]["FieldChange"][];
            /**
             * Files
             * @default []
             */
            files: components["schemas"]["FileDiff"][];
            /**
             * Rendered
             * @description What each member would read, if the write makes a revision.
             * @default []
             */
            rendered: components["schemas"]["RenderedMember"][];
            /**
             * Steps
             * @description In order.
             * @default []
             */
            steps: components["schemas"]["ForecastStep"][];
            /**
             * Restarts
             * @description The members that would get a new pod, in order.
             * @default []
             */
            restarts: string[];
            /**
             * Blockers
             * @description What would hold the steps now.
             * @default []
             */
            blockers: string[];
            /**
             * Waiting
             * @description What would still be held after the steps: by a canary, a halt or a pause.
             * @default []
             */
            waiting: components["schemas"]["Wait"][];
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
            /**
             * Filewarnings
             * @description Those of `warnings` that are about a file, with path and line apart.
             * @default []
             */
            fileWarnings: components["schemas"]["FileWarning"][];
            /**
             * Notices
             * @description What the engine wants its users to know.
             * @default []
             */
            notices: string[];
            /** Goes */
            goes: components["schemas"]["OwnedObject"][];
            /** Stays */
            stays: components["schemas"]["OwnedObject"][];
        };
        /**
         * DeletionPolicy
         * @enum {string}
         */
        DeletionPolicy: "Retain" | "Delete";
        /**
         * DeletionPolicy
         * @enum {string}
         */
        DeletionPolicyInput: "Retain" | "Delete";
        /**
         * Dependency
         * @description A cluster of another engine, without which this one does not run.
         *
         *     Files reach it at @@{dependency.ENGINE.host} and @@{dependency.ENGINE.port}.
         */
        Dependency: {
            /**
             * Engine
             * @description Also the key under `spec.dependencies` that names an existing one.
             */
            engine: string;
            /** Kind */
            kind: string;
            /** Port */
            port: number;
            /**
             * Suffix
             * @description One that is made for a cluster is named <cluster>-<suffix>.
             */
            suffix: string;
            /**
             * Purpose
             * @description What is kept there, for people.
             */
            purpose: string;
        };
        /** DependencyStatus */
        DependencyStatus: {
            /** Engine */
            engine: string;
            /** Cluster */
            cluster: string;
            /**
             * Made
             * @description Whether it was made for this cluster, and goes with it.
             * @default false
             */
            made: boolean;
            /**
             * Problem
             * @description Why it cannot be relied on now. Meanwhile no member is created, and none that serves may stop.
             */
            problem: string | null;
        };
        /** Device */
        Device: {
            /** Node */
            node: string;
            /** Path */
            path: string;
        };
        /**
         * DeviceList
         * @description One member runs on each device. A device that is taken off the list is emptied, and then wiped.
         */
        DeviceList: {
            /**
             * Nodes
             * @default []
             */
            nodes: components["schemas"]["NodeDevices"][];
        };
        /**
         * DeviceList
         * @description One member runs on each device. A device that is taken off the list is emptied, and then wiped.
         */
        DeviceListInput: {
            /**
             * Nodes
             * @default []
             */
            nodes?: components["schemas"]["NodeDevicesInput"][];
        };
        /**
         * DeviceState
         * @enum {string}
         */
        DeviceState: "Probing" | "Refused" | "Accepted" | "InUse" | "Releasing" | "Cleaning";
        /** DeviceStatus */
        DeviceStatus: {
            /** Node */
            node: string;
            /** Path */
            path: string;
            /** @default Probing */
            state: components["schemas"]["DeviceState"];
            /** Member */
            member: string | null;
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Failures
             * @description How many probes or cleanings in a row have failed.
             * @default 0
             */
            failures: number;
            /** Retryat */
            retryAt: string | null;
        };
        /**
         * EngineJob
         * @description A job as the engine reports it, whatever its pods do.
         */
        EngineJob: {
            /** Name */
            name: string;
            state: components["schemas"]["JobState"];
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Facts
             * @description For people, by title, such as the savepoint that it resumed from.
             * @default {}
             */
            facts: {
                [key: string]: string;
            };
        };
        /** EnginePatch */
        EnginePatchInput: {
            /**
             * Paused
             * @description Holds everything automatic in every cluster of this engine.
             */
            paused: boolean;
        };
        /** EngineView */
        EngineView: {
            /** Name */
            name: string;
            /** Title */
            title: string;
            /** Description */
            description: string;
            /** Kind */
            kind: string;
            /** Versions */
            versions: components["schemas"]["Version"][];
            /** Defaultversion */
            defaultVersion: string;
            /**
             * Pools
             * @description The first is the main pool.
             */
            pools: components["schemas"]["PoolDefinition"][];
            /**
             * Front
             * @description The pool that clients connect to, if that is not the main one.
             */
            front: string | null;
            /**
             * Devicepool
             * @description The main pool, if it has one member for each of the raw devices in `spec.storage.nodes`.
             */
            devicePool: string | null;
            /**
             * Privileged
             * @description Its pods can take over their nodes. So it is for platform admins, in projects that are marked privileged.
             * @default false
             */
            privileged: boolean;
            /**
             * Dependencies
             * @default []
             */
            dependencies: components["schemas"]["Dependency"][];
            webUi: components["schemas"]["WebUi"] | null;
            /**
             * Jobkind
             * @description The kind of the jobs that its clusters run.
             */
            jobKind: string | null;
            /**
             * @description Of a job's driver, where its spec leaves them unset.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            jobResources: components["schemas"]["Resources"];
            /**
             * Experimental
             * @description Why it is not for production yet, and what was tested.
             */
            experimental: string | null;
            /**
             * Files
             * @description The default files, by path.
             */
            files: {
                [key: string]: string;
            };
            /**
             * Rules
             * @default []
             */
            rules: components["schemas"]["FileRules"][];
            /**
             * Placeholders
             * @description Further placeholders, with what each means. Their values come with the topology.
             * @default {}
             */
            placeholders: {
                [key: string]: string;
            };
            /**
             * Presets
             * @default []
             */
            presets: components["schemas"]["Preset"][];
            /**
             * Columns
             * @default []
             */
            columns: components["schemas"]["Column"][];
            /**
             * Tables
             * @default []
             */
            tables: components["schemas"]["Table"][];
            /**
             * Charts
             * @description The catalog has those for CPU, memory and volumes in front of them.
             * @default []
             */
            charts: components["schemas"]["Chart"][];
            /**
             * Commands
             * @default []
             */
            commands: components["schemas"]["Command"][];
            /**
             * Capabilities
             * @default []
             */
            capabilities: components["schemas"]["Capability"][];
            /**
             * Notices
             * @default []
             */
            notices: components["schemas"]["Notice"][];
            /**
             * Database
             * @description The name under which a `Database` can ask for this engine.
             */
            database: string | null;
            /**
             * Connect
             * @description A shell command that connects, with $HOST, $PORT, $USERNAME, $PASSWORD and $URI in it.
             */
            connect: string;
            /**
             * Snippets
             * @default []
             */
            snippets: components["schemas"]["Snippet"][];
            /**
             * Specschema
             * @description The schema of this kind's spec, as in its CRD.
             * @default {}
             */
            specSchema: {
                [key: string]: unknown;
            };
            /**
             * Jobschema
             * @description The same for its kind of job.
             * @default {}
             */
            jobSchema: {
                [key: string]: unknown;
            };
            /**
             * Clusterdomain
             * @default cluster.local
             */
            clusterDomain: string;
            /**
             * Exposeannotations
             * @description The keys with a prefix that `spec.expose.annotations` may have. `*` stands for any text.
             * @default [
             *       "service.beta.kubernetes.io/aws-load-balancer-type",
             *       "service.beta.kubernetes.io/aws-load-balancer-scheme",
             *       "service.beta.kubernetes.io/aws-load-balancer-nlb-target-type",
             *       "service.beta.kubernetes.io/azure-load-balancer-internal",
             *       "service.beta.kubernetes.io/alibaba-cloud-loadbalancer-address-type",
             *       "service.beta.kubernetes.io/load-balancer-source-ranges",
             *       "networking.gke.io/load-balancer-type"
             *     ]
             */
            exposeAnnotations: string[];
            /**
             * Paused
             * @description Pauses every cluster of this engine.
             * @default false
             */
            paused: boolean;
            /**
             * Images
             * @description Images by version: in place of a listed version's own, or for a further version, written VERSION+LABEL.
             * @default {}
             */
            images: {
                [key: string]: string;
            };
            /** Site */
            site: string;
        };
        /** EventView */
        EventView: {
            /** Uid */
            uid: string;
            /**
             * Type
             * @description Normal or Warning.
             */
            type: string;
            /** Reason */
            reason: string;
            /** Message */
            message: string;
            /** Count */
            count: number;
            /**
             * Firstat
             * Format: date-time
             */
            firstAt: string;
            /**
             * Lastat
             * Format: date-time
             */
            lastAt: string;
            /** Objectkind */
            objectKind: string;
            /** Objectname */
            objectName: string;
            /** Source */
            source: string;
        };
        /** ExposeSpec */
        ExposeSpec: {
            type: components["schemas"]["ExposeType"];
            /**
             * Annotations
             * @description For the Services, where a cloud's load balancer takes its settings. An admin says which keys may be used.
             * @default {}
             */
            annotations: {
                [key: string]: string;
            };
        };
        /** ExposeSpec */
        ExposeSpecInput: {
            type: components["schemas"]["ExposeTypeInput"];
            /**
             * Annotations
             * @description For the Services, where a cloud's load balancer takes its settings. An admin says which keys may be used.
             * @default {}
             */
            annotations?: {
                [key: string]: string;
            };
        };
        /**
         * ExposeType
         * @enum {string}
         */
        ExposeType: "NodePort" | "LoadBalancer";
        /**
         * ExposeType
         * @enum {string}
         */
        ExposeTypeInput: "NodePort" | "LoadBalancer";
        /** FieldChange */
        FieldChange: {
            /** Field */
            field: string;
            /** Before */
            before: unknown;
            /** After */
            after: unknown;
        };
        /** FileDiff */
        FileDiff: {
            /** Path */
            path: string;
            state: components["schemas"]["FileState"];
            /**
             * Diff
             * @description Unified. Unset for a file that is binary or too large, or whose older bytes are no longer known.
             */
            diff: string | null;
        };
        /** FileRules */
        FileRules: {
            /** Path */
            path: string;
            /**
             * Format
             * @enum {string}
             */
            format: "redis" | "properties" | "postgres" | "mysql" | "hadoop" | "clickhouse" | "yaml" | "ceph";
            /**
             * Owned
             * @default []
             */
            owned: components["schemas"]["OwnedKey"][];
            /**
             * Defaults
             * @description Set only where the file does not set them. Values may hold placeholders.
             * @default {}
             */
            defaults: {
                [key: string]: string;
            };
            /**
             * Cautions
             * @default []
             */
            cautions: components["schemas"]["Caution"][];
        };
        /**
         * FileSource
         * @enum {string}
         */
        FileSource: "Default" | "Saved" | "Inline";
        /**
         * FileState
         * @enum {string}
         */
        FileState: "Added" | "Changed" | "Deleted" | "Same";
        /** FileVersion */
        FileVersion: {
            /**
             * Version
             * @description 0 is the engine's default.
             */
            version: number;
            /**
             * Digest
             * @description Unset for a version that deleted the file. If the engine has a default for it, that stands in again.
             */
            digest: string | null;
            /** Size */
            size: number;
            /** Author */
            author: string | null;
            /**
             * Note
             * @default
             */
            note: string;
            /** Createdat */
            createdAt: string | null;
        };
        /**
         * FileView
         * @description A file's newest version.
         */
        FileView: {
            /**
             * Version
             * @description 0 is the engine's default.
             */
            version: number;
            /**
             * Digest
             * @description Unset for a version that deleted the file. If the engine has a default for it, that stands in again.
             */
            digest: string | null;
            /** Size */
            size: number;
            /** Author */
            author: string | null;
            /**
             * Note
             * @default
             */
            note: string;
            /** Createdat */
            createdAt: string | null;
            /** Path */
            path: string;
            source: components["schemas"]["FileSource"];
            /** Readonly */
            readOnly: boolean;
            /** @description Against the revision that the cluster runs, or is rolling out. */
            state: components["schemas"]["FileState"];
        };
        /** FileWarning */
        FileWarning: {
            /** Path */
            path: string;
            /** Line */
            line: number | null;
            /** Message */
            message: string;
        };
        /** FleetUsage */
        FleetUsage: {
            /**
             * Items
             * @description A cluster none of whose volumes was measured is left out.
             */
            items: components["schemas"]["ClusterUsage"][];
            /**
             * Missing
             * @description The sites that are left out: they are stale, or their Prometheus gave no answer in time.
             * @default []
             */
            missing: string[];
        };
        /**
         * Floor
         * @description The fewest members that can hold a pool's data.
         */
        Floor: {
            /** Replicas */
            replicas: number;
            /** Reason */
            reason: string;
        };
        /** ForecastStep */
        ForecastStep: {
            /** Action */
            action: string;
            /** Member */
            member: string;
            /** Reason */
            reason: string;
            /** Disruptive */
            disruptive: boolean;
            /** Request */
            request: string | null;
            /**
             * Blockers
             * @description What would hold this step if it were due now.
             * @default []
             */
            blockers: string[];
            /**
             * Forcible
             * @default false
             */
            forcible: boolean;
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
        };
        /** ForeignBodyMetadata */
        ForeignBodyMetadataInput: {
            /** Name */
            name?: string | null;
            /**
             * Namespace
             * @description If given, these two must be the ones in the address.
             */
            namespace?: string | null;
            /**
             * Labels
             * @description Unset: as they were.
             */
            labels?: {
                [key: string]: string;
            } | null;
            /**
             * Annotations
             * @description Unset: as they were.
             */
            annotations?: {
                [key: string]: string;
            } | null;
        };
        /** ForeignCell */
        ForeignCell: {
            /** Title */
            title: string;
            /** Value */
            value: string | null;
        };
        /** ForeignColumn */
        ForeignColumn: {
            /** Title */
            title: string;
            /**
             * Path
             * @description Viewers see its value.
             */
            path: string;
        };
        /** ForeignColumn */
        ForeignColumnInput: {
            /** Title */
            title: string;
            /**
             * Path
             * @description Viewers see its value.
             */
            path: string;
        };
        /** ForeignHealth */
        ForeignHealth: {
            state: components["schemas"]["ForeignState"];
            /**
             * Value
             * @description The operator's own word, from which `state` follows.
             */
            value: string | null;
            /**
             * Message
             * @default
             */
            message: string;
        };
        /** ForeignKindBody */
        ForeignKindBodyInput: {
            /** Apiversion */
            apiVersion?: "moorage.io/v1" | null;
            /** Kind */
            kind?: "ForeignKind" | null;
            /** @default {} */
            metadata?: components["schemas"]["ForeignKindBodyMetadataInput"];
            spec: components["schemas"]["ForeignKindSpecInput"];
        };
        /** ForeignKindBodyMetadata */
        ForeignKindBodyMetadataInput: {
            /**
             * Name
             * @description If given, it must be the one in the address.
             */
            name?: string | null;
            /**
             * Labels
             * @description Unset: as they were.
             */
            labels?: {
                [key: string]: string;
            } | null;
        };
        /** ForeignKindMetadata */
        ForeignKindMetadata: {
            /** Name */
            name: string;
            /** Uid */
            uid: string;
            /** Generation */
            generation: number;
            /**
             * Labels
             * @default {}
             */
            labels: {
                [key: string]: string;
            };
            /**
             * Creationtimestamp
             * Format: date-time
             */
            creationTimestamp: string;
        };
        /** ForeignKindSpec */
        ForeignKindSpec: {
            /** Title */
            title: string;
            /**
             * Description
             * @default
             */
            description: string;
            resource: components["schemas"]["ForeignResource"];
            /** @description Without it, health is Unknown. */
            health: components["schemas"]["HealthRules"] | null;
            /**
             * Columns
             * @default []
             */
            columns: components["schemas"]["ForeignColumn"][];
            pods: components["schemas"]["ForeignPods"] | null;
            /**
             * Adminsonly
             * @description Only an admin of the platform may create, change or delete its objects.
             * @default false
             */
            adminsOnly: boolean;
            /**
             * Example
             * @description A spec to start from. Everybody who is logged in can read it.
             * @default {}
             */
            example: {
                [key: string]: unknown;
            };
        };
        /** ForeignKindSpec */
        ForeignKindSpecInput: {
            /** Title */
            title: string;
            /**
             * Description
             * @default
             */
            description?: string;
            resource: components["schemas"]["ForeignResourceInput"];
            /** @description Without it, health is Unknown. */
            health?: components["schemas"]["HealthRulesInput"] | null;
            /**
             * Columns
             * @default []
             */
            columns?: components["schemas"]["ForeignColumnInput"][];
            pods?: components["schemas"]["ForeignPodsInput"] | null;
            /**
             * Adminsonly
             * @description Only an admin of the platform may create, change or delete its objects.
             * @default false
             */
            adminsOnly?: boolean;
            /**
             * Example
             * @description A spec to start from. Everybody who is logged in can read it.
             * @default {}
             */
            example?: {
                [key: string]: unknown;
            };
        };
        /**
         * ForeignKindState
         * @enum {string}
         */
        ForeignKindState: "Pending" | "Mirrored" | "NotInstalled" | "Forbidden" | "Failing" | "Refused";
        /**
         * ForeignKindStatus
         * @description What the watchdog makes of a registration. It is in the mirror alone, since the watchdog writes no status.
         */
        ForeignKindStatus: {
            /** @default Pending */
            state: components["schemas"]["ForeignKindState"];
            /**
             * Message
             * @description What is wrong, and what to do.
             * @default
             */
            message: string;
        };
        /** ForeignKindView */
        ForeignKindView: {
            /** Apiversion */
            apiVersion: string;
            /** Kind */
            kind: string;
            metadata: components["schemas"]["ForeignKindMetadata"];
            spec: components["schemas"]["ForeignKindSpec"];
            /**
             * @default {
             *       "state": "Pending",
             *       "message": ""
             *     }
             */
            status: components["schemas"]["ForeignKindStatus"];
            /** Site */
            site: string;
            /**
             * Stale
             * @description The site's mirror is behind, so the status may no longer be true.
             */
            stale: boolean;
        };
        /** ForeignObjectBody */
        ForeignObjectBodyInput: {
            /** Apiversion */
            apiVersion?: string | null;
            /**
             * Kind
             * @description If given, these two must be the registration's.
             */
            kind?: string | null;
            /** @default {} */
            metadata?: components["schemas"]["ForeignBodyMetadataInput"];
            /**
             * Spec
             * @description All of it. The kind's own CRD and webhooks judge it.
             */
            spec: {
                [key: string]: unknown;
            };
        };
        /**
         * ForeignObjectPatch
         * @description A merge patch: a value replaces, an object merges, and null removes.
         */
        ForeignObjectPatchInput: {
            /**
             * Metadata
             * @default {}
             */
            metadata?: {
                [key: string]: unknown;
            };
            /**
             * Spec
             * @default {}
             */
            spec?: {
                [key: string]: unknown;
            };
        };
        /** ForeignObjectView */
        ForeignObjectView: {
            /** Apiversion */
            apiVersion: string;
            /**
             * Kind
             * @description As its own operator calls it. Only `foreignKind` tells Rook's CephCluster from Moorage's.
             */
            kind: string;
            /**
             * Foreignkind
             * @description The name of its registration, as in its address.
             */
            foreignKind: string;
            metadata: components["schemas"]["Metadata"];
            /** Spec */
            spec: {
                [key: string]: unknown;
            };
            /**
             * Status
             * @description For a viewer, all text in spec, status and annotations is `(hidden)`.
             */
            status: {
                [key: string]: unknown;
            };
            health: components["schemas"]["ForeignHealth"];
            /**
             * Columns
             * @description In the order of its registration's.
             */
            columns: components["schemas"]["ForeignCell"][];
            /** Site */
            site: string;
            /**
             * Stale
             * @description The site's mirror is behind, or this kind is not Mirrored just now, so the status may no longer be true.
             */
            stale: boolean;
        };
        /** ForeignPodView */
        ForeignPodView: {
            /** Name */
            name: string;
            /** Phase */
            phase: string;
            /** Ready */
            ready: boolean;
            /** Restarts */
            restarts: number;
            /**
             * Reason
             * @description Why a container is waiting, such as CrashLoopBackOff.
             */
            reason: string | null;
            /** Node */
            node: string | null;
            /**
             * Containers
             * @description The first is the one whose log comes by default. Init containers come last.
             */
            containers: string[];
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /** ForeignPods */
        ForeignPods: {
            /**
             * Labels
             * @description Those of an object's pods, which are in its namespace. `{name}` and `{namespace}` stand for the object's.
             */
            labels: {
                [key: string]: string;
            };
        };
        /** ForeignPods */
        ForeignPodsInput: {
            /**
             * Labels
             * @description Those of an object's pods, which are in its namespace. `{name}` and `{namespace}` stand for the object's.
             */
            labels: {
                [key: string]: string;
            };
        };
        /**
         * ForeignResource
         * @description As in the kind's CRD.
         */
        ForeignResource: {
            /** Group */
            group: string;
            /** Version */
            version: string;
            /** Kind */
            kind: string;
            /** Plural */
            plural: string;
        };
        /**
         * ForeignResource
         * @description As in the kind's CRD.
         */
        ForeignResourceInput: {
            /** Group */
            group: string;
            /** Version */
            version: string;
            /** Kind */
            kind: string;
            /** Plural */
            plural: string;
        };
        /**
         * ForeignState
         * @enum {string}
         */
        ForeignState: "Failed" | "Degraded" | "Progressing" | "Ready" | "Unknown" | "Deleting";
        /**
         * Grant
         * @enum {string}
         */
        Grant: "viewer" | "operator" | "admin";
        /** GrantBody */
        GrantBodyInput: {
            level: components["schemas"]["GrantInput"];
        };
        /**
         * Grant
         * @enum {string}
         */
        GrantInput: "viewer" | "operator" | "admin";
        /** GrantView */
        GrantView: {
            /** Project */
            project: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "users" | "groups";
            /** Name */
            name: string;
            level: components["schemas"]["Grant"];
        };
        /**
         * GroupBody
         * @description What is unset stays as it was.
         */
        GroupBodyInput: {
            /** Members */
            members?: string[] | null;
            /** Admin */
            admin?: boolean | null;
            /** Providergroups */
            providerGroups?: string[] | null;
        };
        /** GroupView */
        GroupView: {
            /** Name */
            name: string;
            /**
             * Admin
             * @description Its members are admins of the platform.
             */
            admin: boolean;
            /** Members */
            members: string[];
            /**
             * Providergroups
             * @description Whoever logs in through the provider with one of these is a member too.
             */
            providerGroups: string[];
            /**
             * Providermembers
             * @description Those who did so at their last login, unless that is too long ago.
             */
            providerMembers: string[];
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /** Halt */
        Halt: {
            /** Revision */
            revision: number;
            /** Member */
            member: string;
            /** Reason */
            reason: string;
        };
        /**
         * Health
         * @enum {string}
         */
        Health: "Serving" | "Recovering" | "Failed" | "Unknown";
        /** HealthCheck */
        HealthCheck: {
            /** Path */
            path: string;
            /**
             * Ready
             * @default []
             */
            ready: string[];
            /**
             * Progressing
             * @default []
             */
            progressing: string[];
            /**
             * Degraded
             * @default []
             */
            degraded: string[];
            /**
             * Failed
             * @default []
             */
            failed: string[];
            /**
             * Otherwise
             * @description What a value means that is in none of the lists.
             * @default Progressing
             * @enum {string}
             */
            otherwise: "Progressing" | "Degraded" | "Failed";
            /**
             * Messagepath
             * @description Where the operator says why. Viewers see it.
             */
            messagePath: string | null;
        };
        /** HealthCheck */
        HealthCheckInput: {
            /** Path */
            path: string;
            /**
             * Ready
             * @default []
             */
            ready?: string[];
            /**
             * Progressing
             * @default []
             */
            progressing?: string[];
            /**
             * Degraded
             * @default []
             */
            degraded?: string[];
            /**
             * Failed
             * @default []
             */
            failed?: string[];
            /**
             * Otherwise
             * @description What a value means that is in none of the lists.
             * @default Progressing
             * @enum {string}
             */
            otherwise?: "Progressing" | "Degraded" | "Failed";
            /**
             * Messagepath
             * @description Where the operator says why. Viewers see it.
             */
            messagePath?: string | null;
        };
        /** HealthRules */
        HealthRules: {
            /** Path */
            path: string;
            /**
             * Ready
             * @default []
             */
            ready: string[];
            /**
             * Progressing
             * @default []
             */
            progressing: string[];
            /**
             * Degraded
             * @default []
             */
            degraded: string[];
            /**
             * Failed
             * @default []
             */
            failed: string[];
            /**
             * Otherwise
             * @description What a value means that is in none of the lists.
             * @default Progressing
             * @enum {string}
             */
            otherwise: "Progressing" | "Degraded" | "Failed";
            /**
             * Messagepath
             * @description Where the operator says why. Viewers see it.
             */
            messagePath: string | null;
            /**
             * Also
             * @description Further checks. The worst of those whose path has a value counts.
             * @default []
             */
            also: components["schemas"]["HealthCheck"][];
            /**
             * Observedgenerationpath
             * @description An object whose number here is below its generation is not Ready.
             * @default .status.observedGeneration
             */
            observedGenerationPath: string;
        };
        /** HealthRules */
        HealthRulesInput: {
            /** Path */
            path: string;
            /**
             * Ready
             * @default []
             */
            ready?: string[];
            /**
             * Progressing
             * @default []
             */
            progressing?: string[];
            /**
             * Degraded
             * @default []
             */
            degraded?: string[];
            /**
             * Failed
             * @default []
             */
            failed?: string[];
            /**
             * Otherwise
             * @description What a value means that is in none of the lists.
             * @default Progressing
             * @enum {string}
             */
            otherwise?: "Progressing" | "Degraded" | "Failed";
            /**
             * Messagepath
             * @description Where the operator says why. Viewers see it.
             */
            messagePath?: string | null;
            /**
             * Also
             * @description Further checks. The worst of those whose path has a value counts.
             * @default []
             */
            also?: components["schemas"]["HealthCheckInput"][];
            /**
             * Observedgenerationpath
             * @description An object whose number here is below its generation is not Ready.
             * @default .status.observedGeneration
             */
            observedGenerationPath?: string;
        };
        /** IssuedToken */
        IssuedToken: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /** Expiresat */
            expiresAt: string | null;
            /** Projects */
            projects: string[] | null;
            level: components["schemas"]["Grant"] | null;
            /**
             * Token
             * @description Shown this once.
             */
            token: string;
        };
        /** JobBody */
        JobBodyInput: {
            /** Apiversion */
            apiVersion?: "moorage.io/v1" | null;
            /**
             * Kind
             * @description An engine's `jobKind`.
             */
            kind: string;
            /** @default {} */
            metadata?: components["schemas"]["BodyMetadataInput"];
            spec: components["schemas"]["AnyJobSpecInput"];
        };
        /**
         * JobPhase
         * @enum {string}
         */
        JobPhase: "Pending" | "Running" | "Succeeded" | "Failed" | "Cancelled";
        /**
         * JobState
         * @enum {string}
         */
        JobState: "Starting" | "Running" | "Restarting" | "Stopped" | "Finished" | "Failed" | "Unknown";
        /** JobStatus */
        JobStatus: {
            /** @default Pending */
            phase: components["schemas"]["JobPhase"];
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Pod
             * @description The driver's pod, while there is one. Its container is `engine`.
             */
            pod: string | null;
            /**
             * Poduid
             * @description Of the one pod that may ever run it.
             */
            podUid: string | null;
            /** Startedat */
            startedAt: string | null;
            /** Endedat */
            endedAt: string | null;
            /** Exitcode */
            exitCode: number | null;
            /**
             * Logsecret
             * @description The Secret whose key `log.gz` has the driver's log, once it has ended.
             */
            logSecret: string | null;
        };
        /** JobView */
        JobView: {
            /** Apiversion */
            apiVersion: string;
            /** Kind */
            kind: string;
            metadata: components["schemas"]["Metadata"];
            /** @description For a viewer, the text of files and of the engine's own fields is `(hidden)`. */
            spec: components["schemas"]["AnyJobSpec"];
            status: components["schemas"]["JobStatus"];
            /** Site */
            site: string;
            /**
             * Stale
             * @description The site's mirror is behind, so the status may no longer be true.
             */
            stale: boolean;
        };
        /** Lead */
        Lead: {
            /**
             * Member
             * @description The one that leads, or that did so last.
             */
            member: string;
            /**
             * Yielding
             * @description Whether the operator was about to take the lead from it. A change of leader without this is a failover.
             * @default false
             */
            yielding: boolean;
        };
        /** Leftover */
        Leftover: {
            /** Kind */
            kind: string;
            /** Name */
            name: string;
            /**
             * Uid
             * @description Unset for a Secret that is known only from the templates that name it.
             */
            uid: string | null;
            /**
             * State
             * @description A few words, such as `2/3 ready`; may be empty.
             */
            state: string;
            /** Deleting */
            deleting: boolean;
            /**
             * Children
             * @default []
             */
            children: components["schemas"]["OwnedObject"][];
            /** Workload */
            workload: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /** Line */
        Line: {
            /** Name */
            name: string;
            /**
             * Member
             * @description Set if it is about one member.
             */
            member: string | null;
            /**
             * Values
             * @description One for each of `times`. Null where nothing was measured, or the result is no finite number.
             */
            values: (number | null)[];
        };
        /**
         * LocationView
         * @description All but the secret key, which can only be replaced.
         */
        LocationView: {
            /** Endpoint */
            endpoint: string | null;
            /** Region */
            region: string;
            /** Bucket */
            bucket: string;
            /** Prefix */
            prefix: string;
            /** Accesskey */
            accessKey: string;
            /** Address */
            address: string;
        };
        /** Login */
        LoginInput: {
            /** Username */
            username: string;
            /** Password */
            password: string;
        };
        /** LoginWays */
        LoginWays: {
            /**
             * Provider
             * @description The title of the provider that `/login/oidc` leads to, if there is one. Passwords always work.
             */
            provider: string | null;
        };
        /** Matcher */
        Matcher: {
            /** Name */
            name: string;
            /** Value */
            value: string;
            /**
             * Isregex
             * @default false
             */
            isRegex: boolean;
            /**
             * Isequal
             * @default true
             */
            isEqual: boolean;
        };
        /** Me */
        Me: {
            /** Username */
            username: string;
            /**
             * Admin
             * @description Of the platform, so that everything is allowed whatever `grants` says.
             */
            admin: boolean;
            /** Groups */
            groups: string[];
            /**
             * Grants
             * @description By project, the highest that is held directly or through a group. A token's scope is taken off.
             */
            grants: {
                [key: string]: components["schemas"]["Grant"];
            };
            /** Haspassword */
            hasPassword: boolean;
        };
        /**
         * MemberPatch
         * @description A merge patch: null takes a field back to the pool's.
         */
        MemberPatchInput: {
            state?: components["schemas"]["RunStateInput"] | null;
            resources?: components["schemas"]["ResourcesPatchInput"] | null;
            /** Storage */
            storage?: number | string | null;
        };
        /**
         * MemberSpec
         * @description What differs for one member.
         */
        MemberSpec: {
            /**
             * @description Stopped keeps the volume and has no pod. Debug has a pod with the files laid out, and no engine running.
             * @default Running
             */
            state: components["schemas"]["RunState"];
            /**
             * Storage
             * @description A larger volume than the pool's.
             */
            storage: number | string | null;
            /**
             * @description Laid over the pool's, value by value.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources: components["schemas"]["Resources"];
        };
        /**
         * MemberSpec
         * @description What differs for one member.
         */
        MemberSpecInput: {
            /**
             * @description Stopped keeps the volume and has no pod. Debug has a pod with the files laid out, and no engine running.
             * @default Running
             */
            state?: components["schemas"]["RunStateInput"];
            /**
             * Storage
             * @description A larger volume than the pool's.
             */
            storage?: number | string | null;
            /**
             * @description Laid over the pool's, value by value.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources?: components["schemas"]["ResourcesInput"];
        };
        /** MemberStatus */
        MemberStatus: {
            /** Name */
            name: string;
            /** Pool */
            pool: string;
            /** Ordinal */
            ordinal: number;
            device: components["schemas"]["Device"] | null;
            pin: components["schemas"]["Pin"];
            pod: components["schemas"]["PodFacts"] | null;
            /**
             * @description Stopped and debug members are Unknown: nothing runs there to ask.
             * @default Unknown
             */
            health: components["schemas"]["Health"];
            /**
             * Message
             * @description Why it is not Serving.
             * @default
             */
            message: string;
            /**
             * Lastlog
             * @description The last lines before it failed, with the cluster's secrets masked.
             */
            lastLog: string | null;
            /** Role */
            role: string | null;
            /**
             * Leader
             * @default false
             */
            leader: boolean;
            /** @default Unknown */
            membership: components["schemas"]["Membership"];
            /**
             * @default {
             *       "blockers": [],
             *       "warnings": [],
             *       "idle": false
             *     }
             */
            canStop: components["schemas"]["Verdict"];
            /**
             * Storage
             * @description The size asked for.
             */
            storage: string | null;
            /**
             * Capacity
             * @description The size that its volume has.
             */
            capacity: string | null;
            /** Volumeproblem */
            volumeProblem: string | null;
            /**
             * Volumegoing
             * @description Its claim was deleted, and lasts only as long as this pod.
             * @default false
             */
            volumeGoing: boolean;
        };
        /**
         * MemberUsage
         * @description What was not measured is null.
         */
        MemberUsage: {
            /**
             * Cpu
             * @description In cores.
             */
            cpu: number | null;
            /**
             * Memory
             * @description Its working set, in bytes.
             */
            memory: number | null;
            /**
             * Disk
             * @description How full its fullest volume is, from 0 to 1.
             */
            disk: number | null;
        };
        /** MemberView */
        MemberView: {
            /** Name */
            name: string;
            /** Pool */
            pool: string;
            /** Ordinal */
            ordinal: number;
            /** Role */
            role: string | null;
            /** Leader */
            leader: boolean;
            /** @description What it is pinned to. `spec.state` is what was asked for. */
            state: components["schemas"]["RunState"];
            /**
             * Ready
             * @description The engine says that it serves, and Kubernetes says that its pod is ready.
             */
            ready: boolean;
            health: components["schemas"]["Health"];
            /** Message */
            message: string;
            /** Lastlog */
            lastLog: string | null;
            membership: components["schemas"]["Membership"];
            /** Revision */
            revision: number;
            /** Node */
            node: string | null;
            /** Zone */
            zone: string | null;
            /** Nodelost */
            nodeLost: boolean;
            /** Cordoned */
            cordoned: boolean;
            /** Poduid */
            podUid: string | null;
            /** Ip */
            ip: string | null;
            /** Startedat */
            startedAt: string | null;
            /** Restarts */
            restarts: number;
            /** Containers */
            containers: components["schemas"]["Container"][];
            /** Labels */
            labels: {
                [key: string]: string;
            };
            /** @description As pinned: the pool's, under its own. */
            resources: components["schemas"]["Resources"];
            /** Storage */
            storage: string | null;
            /** Capacity */
            capacity: string | null;
            /** Volumeproblem */
            volumeProblem: string | null;
            canStop: components["schemas"]["Verdict"];
            /** Waiting */
            waiting: components["schemas"]["Wait"][];
            /** Requests */
            requests: components["schemas"]["Acknowledgement"][];
            /** @description What differs for this member. */
            spec: components["schemas"]["MemberSpec"];
            /**
             * Stale
             * @description The site's mirror is behind, so all of this may no longer be true.
             */
            stale: boolean;
        };
        /**
         * Membership
         * @description Whether the engine relies on a member: as a voter, say, or as a holder of data.
         * @enum {string}
         */
        Membership: "Joined" | "Outside" | "Unknown";
        /** Metadata */
        Metadata: {
            /** Name */
            name: string;
            /** Namespace */
            namespace: string;
            /** Uid */
            uid: string;
            /** Generation */
            generation: number;
            /**
             * Labels
             * @default {}
             */
            labels: {
                [key: string]: string;
            };
            /**
             * Annotations
             * @default {}
             */
            annotations: {
                [key: string]: string;
            };
            /**
             * Creationtimestamp
             * Format: date-time
             */
            creationTimestamp: string;
            /** Deletiontimestamp */
            deletionTimestamp: string | null;
        };
        /** Metrics */
        Metrics: {
            /**
             * Members
             * @description By member, then by the `metric` of each of the engine's `columns`.
             */
            members: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /**
             * Tables
             * @description By the `name` of each of the engine's `tables`. Rows are sorted by name.
             */
            tables: {
                [key: string]: components["schemas"]["TableRow"][];
            };
            /**
             * Usage
             * @description By member.
             */
            usage: {
                [key: string]: components["schemas"]["MemberUsage"];
            };
        };
        /**
         * NetworkPolicySpec
         * @description Limits who can connect to the members, where the site's network enforces NetworkPolicies.
         */
        NetworkPolicySpec: {
            /**
             * Enabled
             * @description Clients in this project then reach the client ports, and only Moorage reaches the rest.
             * @default false
             */
            enabled: boolean;
            /**
             * Projects
             * @description Further projects, or other namespaces, whose pods are clients.
             * @default []
             */
            projects: string[];
            /**
             * Cidrs
             * @description With expose: the networks that clients come from, as the members see them.
             * @default []
             */
            cidrs: string[];
        };
        /**
         * NetworkPolicySpec
         * @description Limits who can connect to the members, where the site's network enforces NetworkPolicies.
         */
        NetworkPolicySpecInput: {
            /**
             * Enabled
             * @description Clients in this project then reach the client ports, and only Moorage reaches the rest.
             * @default false
             */
            enabled?: boolean;
            /**
             * Projects
             * @description Further projects, or other namespaces, whose pods are clients.
             * @default []
             */
            projects?: string[];
            /**
             * Cidrs
             * @description With expose: the networks that clients come from, as the members see them.
             * @default []
             */
            cidrs?: string[];
        };
        /** NewToken */
        NewTokenInput: {
            /** Name */
            name: string;
            /**
             * Days
             * @description How long it lasts.
             * @default 90
             */
            days?: number;
            /**
             * Projects
             * @description Unset: all of yours, future ones too.
             */
            projects?: string[] | null;
            /** @description The highest that it acts at. With this or `projects`, it is no admin of the platform, and makes no token. */
            level?: components["schemas"]["GrantInput"] | null;
        };
        /** NextRuns */
        NextRuns: {
            /** Nextruns */
            nextRuns: string[];
        };
        /** NodeDevices */
        NodeDevices: {
            /** Name */
            name: string;
            /**
             * Devices
             * @description Blank block devices, such as /dev/sdb. A name under /dev/disk/by-id is safer, since it never changes.
             */
            devices: string[];
        };
        /** NodeDevices */
        NodeDevicesInput: {
            /** Name */
            name: string;
            /**
             * Devices
             * @description Blank block devices, such as /dev/sdb. A name under /dev/disk/by-id is safer, since it never changes.
             */
            devices: string[];
        };
        /** NodeMember */
        NodeMember: {
            /** Project */
            project: string;
            /** Cluster */
            cluster: string;
            /** Kind */
            kind: string;
            /** Name */
            name: string;
            /** Role */
            role: string | null;
            /** Leader */
            leader: boolean;
            health: components["schemas"]["Health"];
            /** Indebug */
            inDebug: boolean;
            /**
             * Blockers
             * @description Why its eviction would be refused now.
             */
            blockers: string[];
            /**
             * Warnings
             * @description What its eviction would cost.
             */
            warnings: string[];
        };
        /** NodeView */
        NodeView: {
            /** Name */
            name: string;
            /** Site */
            site: string;
            /** Zone */
            zone: string | null;
            /** Labels */
            labels: {
                [key: string]: string;
            };
            /** Cordoned */
            cordoned: boolean;
            /**
             * Lost
             * @description Its kubelet does not report it Ready.
             */
            lost: boolean;
            /** Members */
            members: components["schemas"]["NodeMember"][];
            /** Drainblockers */
            drainBlockers: string[];
        };
        /**
         * Notice
         * @description Something that users must be told.
         */
        Notice: {
            /** Message */
            message: string;
            /**
             * Belowreplicas
             * @description It applies only while the main pool is smaller than this.
             */
            belowReplicas: number | null;
        };
        /**
         * Operation
         * @description The disruptive step in hand. It is recorded before it is taken.
         */
        Operation: {
            /** Action */
            action: string;
            /** Member */
            member: string;
            /** Poduid */
            podUid: string | null;
            /** Reason */
            reason: string;
            /** Request */
            request: string | null;
            /**
             * Forced
             * @default false
             */
            forced: boolean;
            /**
             * Error
             * @description Why the last attempt failed.
             */
            error: string | null;
        };
        /**
         * Origin
         * @description Where in the project's backup location the cluster's data came from.
         */
        Origin: {
            /** Backup */
            backup: string;
            /**
             * Clusteruid
             * @description Of the cluster that was backed up.
             */
            clusterUid: string;
            /** Folder */
            folder: string;
            /** Time */
            time: string | null;
        };
        /**
         * Outcome
         * @enum {string}
         */
        Outcome: "Waiting" | "Done" | "Refused" | "Expired";
        /**
         * OwnedKey
         * @description A setting that the platform decides, whatever the user's file says.
         */
        OwnedKey: {
            /**
             * Key
             * @description `*` stands for any text; such a key can only be removed.
             */
            key: string;
            /**
             * Aliases
             * @default []
             */
            aliases: string[];
            /**
             * Matching
             * @description A regular expression: only lines whose value it matches from the start are owned.
             */
            matching: string | null;
            /**
             * Value
             * @description It may hold placeholders. Unset: the key is removed.
             */
            value: string | null;
            /** Reason */
            reason: string;
        };
        /** OwnedObject */
        OwnedObject: {
            /** Kind */
            kind: string;
            /** Name */
            name: string;
            /**
             * Uid
             * @description Unset for a Secret that is known only from the templates that name it.
             */
            uid: string | null;
            /**
             * State
             * @description A few words, such as `2/3 ready`; may be empty.
             */
            state: string;
            /** Deleting */
            deleting: boolean;
            /**
             * Children
             * @default []
             */
            children: components["schemas"]["OwnedObject"][];
        };
        /** OwnershipTree */
        OwnershipTree: {
            root: components["schemas"]["OwnedObject"];
            /**
             * Unowned
             * @description What is labelled as its own, and has no owner, such as volumes. Kubernetes does not delete these with it.
             */
            unowned: components["schemas"]["OwnedObject"][];
            /** Cursor */
            cursor: number;
        };
        /** Page[AlertView] */
        Page_AlertView_: {
            /** Items */
            items: components["schemas"]["AlertView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[AuditEntry] */
        Page_AuditEntry_: {
            /** Items */
            items: components["schemas"]["AuditEntry"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[BackupView] */
        Page_BackupView_: {
            /** Items */
            items: components["schemas"]["BackupView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[ClusterView] */
        Page_ClusterView_: {
            /** Items */
            items: components["schemas"]["ClusterView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[DatabaseView] */
        Page_DatabaseView_: {
            /** Items */
            items: components["schemas"]["DatabaseView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[EngineView] */
        Page_EngineView_: {
            /** Items */
            items: components["schemas"]["EngineView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[EventView] */
        Page_EventView_: {
            /** Items */
            items: components["schemas"]["EventView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[FileDiff] */
        Page_FileDiff_: {
            /** Items */
            items: components["schemas"]["FileDiff"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[FileVersion] */
        Page_FileVersion_: {
            /** Items */
            items: components["schemas"]["FileVersion"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[FileView] */
        Page_FileView_: {
            /** Items */
            items: components["schemas"]["FileView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[ForeignKindView] */
        Page_ForeignKindView_: {
            /** Items */
            items: components["schemas"]["ForeignKindView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[ForeignObjectView] */
        Page_ForeignObjectView_: {
            /** Items */
            items: components["schemas"]["ForeignObjectView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[ForeignPodView] */
        Page_ForeignPodView_: {
            /** Items */
            items: components["schemas"]["ForeignPodView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[GrantView] */
        Page_GrantView_: {
            /** Items */
            items: components["schemas"]["GrantView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[GroupView] */
        Page_GroupView_: {
            /** Items */
            items: components["schemas"]["GroupView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[JobView] */
        Page_JobView_: {
            /** Items */
            items: components["schemas"]["JobView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[Leftover] */
        Page_Leftover_: {
            /** Items */
            items: components["schemas"]["Leftover"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[MemberView] */
        Page_MemberView_: {
            /** Items */
            items: components["schemas"]["MemberView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[NodeView] */
        Page_NodeView_: {
            /** Items */
            items: components["schemas"]["NodeView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[ProjectView] */
        Page_ProjectView_: {
            /** Items */
            items: components["schemas"]["ProjectView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[RetainedVolume] */
        Page_RetainedVolume_: {
            /** Items */
            items: components["schemas"]["RetainedVolume"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[Rollout] */
        Page_Rollout_: {
            /** Items */
            items: components["schemas"]["Rollout"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[SilenceView] */
        Page_SilenceView_: {
            /** Items */
            items: components["schemas"]["SilenceView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[SiteView] */
        Page_SiteView_: {
            /** Items */
            items: components["schemas"]["SiteView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[TimelineEntry] */
        Page_TimelineEntry_: {
            /** Items */
            items: components["schemas"]["TimelineEntry"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[Token] */
        Page_Token_: {
            /** Items */
            items: components["schemas"]["Token"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[UserView] */
        Page_UserView_: {
            /** Items */
            items: components["schemas"]["UserView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[WorkloadPod] */
        Page_WorkloadPod_: {
            /** Items */
            items: components["schemas"]["WorkloadPod"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[WorkloadRevision] */
        Page_WorkloadRevision_: {
            /** Items */
            items: components["schemas"]["WorkloadRevision"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[WorkloadRun] */
        Page_WorkloadRun_: {
            /** Items */
            items: components["schemas"]["WorkloadRun"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /** Page[WorkloadView] */
        Page_WorkloadView_: {
            /** Items */
            items: components["schemas"]["WorkloadView"][];
            /**
             * Next
             * @description The path and query of the next page.
             */
            next: string | null;
            /**
             * Cursor
             * @description Where to join the stream. Of several pages, take the first one's.
             */
            cursor: number;
        };
        /**
         * Password
         * @description How far the clients' password has come. A stamp tells two passwords apart, and says nothing about either.
         */
        Password: {
            /**
             * Wanted
             * @description The stamp of the one in the Secret.
             */
            wanted: string;
            /**
             * Applied
             * @description The same, once the engine has that one and no other.
             */
            applied: string | null;
            /**
             * Request
             * @description Stands for the request that made it.
             */
            request: string | null;
            /** Rotatedat */
            rotatedAt: string | null;
        };
        /** PasswordChange */
        PasswordChangeInput: {
            /** Oldpassword */
            oldPassword: string;
            /** Newpassword */
            newPassword: string;
        };
        /**
         * PausableStep
         * @enum {string}
         */
        PausableStep: "Rollout" | "Scaling" | "Membership" | "Handover" | "PodRecovery" | "Services" | "Upkeep";
        /**
         * PausableStep
         * @enum {string}
         */
        PausableStepInput: "Rollout" | "Scaling" | "Membership" | "Handover" | "PodRecovery" | "Services" | "Upkeep";
        /**
         * Phase
         * @enum {string}
         */
        Phase: "Creating" | "Ready" | "Updating" | "Degraded" | "Halted" | "Paused" | "Failed" | "Deleting";
        /**
         * Pin
         * @description What one member's pod is made from.
         */
        Pin: {
            /** Revision */
            revision: number;
            state: components["schemas"]["RunState"];
            resources: components["schemas"]["Resources"];
            /** @description Only for a member that advertises its address. */
            expose: components["schemas"]["ExposeType"] | null;
            /**
             * Password
             * @description The stamp of the clients' password, only where a member takes a new one by restarting.
             */
            password: string | null;
            /**
             * Stamp
             * @description Equal for two pins exactly when moving from one to the other needs no new pod.
             */
            stamp: string;
        };
        /**
         * Plan
         * @description The answer to `?dryRun=true`. It is advice: the operator asks the engine again before each step.
         */
        Plan: {
            /**
             * Dryrun
             * @default true
             * @constant
             */
            dryRun: true;
            /**
             * Token
             * @description Give it with a cluster's write or rollout, to insist on exactly these changes in exactly this order.
             */
            token: string;
            /** Changed */
            changed: boolean;
            /**
             * Changes
             * @default []
             */
            changes: components["schemas"]["FieldChange"][];
            /**
             * Files
             * @default []
             */
            files: components["schemas"]["FileDiff"][];
            /**
             * Rendered
             * @description What each member would read, if the write makes a revision.
             * @default []
             */
            rendered: components["schemas"]["RenderedMember"][];
            /**
             * Steps
             * @description In order.
             * @default []
             */
            steps: components["schemas"]["ForecastStep"][];
            /**
             * Restarts
             * @description The members that would get a new pod, in order.
             * @default []
             */
            restarts: string[];
            /**
             * Blockers
             * @description What would hold the steps now.
             * @default []
             */
            blockers: string[];
            /**
             * Waiting
             * @description What would still be held after the steps: by a canary, a halt or a pause.
             * @default []
             */
            waiting: components["schemas"]["Wait"][];
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
            /**
             * Filewarnings
             * @description Those of `warnings` that are about a file, with path and line apart.
             * @default []
             */
            fileWarnings: components["schemas"]["FileWarning"][];
            /**
             * Notices
             * @description What the engine wants its users to know.
             * @default []
             */
            notices: string[];
        };
        /** PodFacts */
        PodFacts: {
            /** Uid */
            uid: string;
            /** Stamp */
            stamp: string;
            /**
             * Debug
             * @default false
             */
            debug: boolean;
            /**
             * Terminating
             * @default false
             */
            terminating: boolean;
            /**
             * Ended
             * @description The kubelet has given it up for good, as after an eviction for lack of memory.
             * @default false
             */
            ended: boolean;
            /**
             * Storage
             * @description The size that its volume was meant to have when the pod was made.
             */
            storage: string | null;
            /** Node */
            node: string | null;
            /**
             * Cordoned
             * @default false
             */
            cordoned: boolean;
            /**
             * Nodelost
             * @default false
             */
            nodeLost: boolean;
        };
        /**
         * PodFields
         * @description What a revision holds, besides the files. A change to any of it replaces the pods.
         */
        PodFields: {
            /** Image */
            image: string;
            /**
             * Command
             * @default []
             */
            command: string[];
            /**
             * Args
             * @default []
             */
            args: string[];
            /** Workingdir */
            workingDir: string | null;
            /**
             * Env
             * @description For a viewer these values are `(hidden)`, as are commands and arguments.
             * @default {}
             */
            env: {
                [key: string]: string;
            };
            /**
             * Secretenv
             * @default {}
             */
            secretEnv: {
                [key: string]: components["schemas"]["SecretKey"];
            };
            /**
             * Secrets
             * @description Each is mounted at /secrets/NAME.
             * @default []
             */
            secrets: string[];
            /**
             * Ports
             * @description TCP. With any, a Deployment or a DaemonSet gets a Service of its name.
             * @default {}
             */
            ports: {
                [key: string]: number;
            };
            /**
             * @description Unless told, 50m of CPU is requested, and 256Mi is the memory's request and limit.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources: components["schemas"]["Resources"];
            readinessProbe: components["schemas"]["Probe"] | null;
            livenessProbe: components["schemas"]["Probe"] | null;
            startupProbe: components["schemas"]["Probe"] | null;
            /**
             * Runasuser
             * @description Also its group.
             * @default 1000
             */
            runAsUser: number;
            /**
             * Nodeselector
             * @default {}
             */
            nodeSelector: {
                [key: string]: string;
            };
            /**
             * Terminationgraceperiodseconds
             * @default 30
             */
            terminationGracePeriodSeconds: number;
        };
        /** PoolDefinition */
        PoolDefinition: {
            /** Name */
            name: string;
            /**
             * Description
             * @default
             */
            description: string;
            /**
             * Order
             * @description Lower pools are created and updated first.
             * @default 0
             */
            order: number;
            /** @default Rolling */
            strategy: components["schemas"]["Strategy"];
            /**
             * Replicas
             * @default 3
             */
            replicas: number;
            /**
             * Minreplicas
             * @default 1
             */
            minReplicas: number;
            /**
             * Maxreplicas
             * @default 200
             */
            maxReplicas: number;
            /**
             * Chosenatcreation
             * @description Whether a cluster has this pool or not for all its life. Its size can change, but not from or to zero.
             * @default false
             */
            chosenAtCreation: boolean;
            /**
             * Volumes
             * @description Mount paths by volume name.
             * @default {
             *       "data": "/data"
             *     }
             */
            volumes: {
                [key: string]: string;
            };
            /**
             * Storage
             * @default 1Gi
             */
            storage: string;
            resources: components["schemas"]["Resources"];
            /** Minmemory */
            minMemory: string;
            /**
             * Advertises
             * @description Whether clients connect to each member at an address that it tells them, as to a Kafka broker.
             *
             *     Such a member learns its placement before it starts, gets an external Service of its own, and restarts when
             *     `spec.expose.type` changes.
             * @default false
             */
            advertises: boolean;
            /**
             * Steadyaddress
             * @description Whether each member has a Service of its own name, for an engine that resolves its peers' names only once.
             *
             *     That name, without a domain, leads other pods to an address that never changes, and the member itself to its pod.
             * @default false
             */
            steadyAddress: boolean;
            /**
             * Heapshare
             * @description How much of its memory a member gets as @@{member.heapBytes}.
             * @default 0.5
             */
            heapShare: number;
        };
        /** PoolRevision */
        PoolRevision: {
            /**
             * Digest
             * @description Of the pool's pod template, image included, and of every file.
             */
            digest: string;
            resources: components["schemas"]["Resources"];
        };
        /** PoolSpec */
        PoolSpec: {
            /**
             * Replicas
             * @description How many members.
             */
            replicas: number | null;
            /**
             * Storageclass
             * @description For volumes that are made from now on. Unset: the site's default.
             */
            storageClass: string | null;
            /**
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources: components["schemas"]["Resources"];
            /**
             * Storage
             * @description The size of each member's volume. It can grow, and never shrinks.
             */
            storage: number | string | null;
        };
        /** PoolSpec */
        PoolSpecInput: {
            /**
             * Replicas
             * @description How many members.
             */
            replicas?: number | null;
            /**
             * Storageclass
             * @description For volumes that are made from now on. Unset: the site's default.
             */
            storageClass?: string | null;
            /**
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources?: components["schemas"]["ResourcesInput"];
            /**
             * Storage
             * @description The size of each member's volume. It can grow, and never shrinks.
             */
            storage?: number | string | null;
        };
        /** Preset */
        Preset: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Spec */
            spec: {
                [key: string]: unknown;
            };
        };
        /**
         * Probe
         * @description A command; or a port, which is asked for `path` over HTTP, or else only connected to.
         */
        Probe: {
            /**
             * Command
             * @default []
             */
            command: string[];
            /** Port */
            port: number | null;
            /** Path */
            path: string | null;
            /**
             * Periodseconds
             * @default 10
             */
            periodSeconds: number;
            /**
             * Timeoutseconds
             * @default 1
             */
            timeoutSeconds: number;
            /**
             * Failurethreshold
             * @default 3
             */
            failureThreshold: number;
        };
        /**
         * Probe
         * @description A command; or a port, which is asked for `path` over HTTP, or else only connected to.
         */
        ProbeInput: {
            /**
             * Command
             * @default []
             */
            command?: string[];
            /** Port */
            port?: number | null;
            /** Path */
            path?: string | null;
            /**
             * Periodseconds
             * @default 10
             */
            periodSeconds?: number;
            /**
             * Timeoutseconds
             * @default 1
             */
            timeoutSeconds?: number;
            /**
             * Failurethreshold
             * @default 3
             */
            failureThreshold?: number;
        };
        /** ProblemDocument */
        ProblemDocument: {
            /**
             * Type
             * @default about:blank
             */
            type: string;
            /** Title */
            title: string;
            /** Status */
            status: number;
            /**
             * Detail
             * @description All of it in one sentence.
             */
            detail: string;
            /**
             * Errors
             * @default []
             */
            errors: components["schemas"]["Cause"][];
            /**
             * Blockers
             * @description Why a step is not safe now.
             * @default []
             */
            blockers: string[];
            /**
             * Forcible
             * @description Whether `?force=true` would override the blockers.
             * @default false
             */
            forcible: boolean;
            /**
             * Unavailable
             * @default null
             */
            unavailable: ("Postgres" | "S3" | "kube-apiserver" | "Prometheus" | "Alertmanager") | null;
        };
        /** ProjectBody */
        ProjectBodyInput: {
            /**
             * Site
             * @description Needed to create a project where there are several sites.
             */
            site?: string | null;
            /**
             * Description
             * @description Unset: as it was.
             */
            description?: string | null;
            /**
             * Privileged
             * @description Lifts Pod Security, for an engine that needs raw devices. Unset: as it was.
             */
            privileged?: boolean | null;
        };
        /** ProjectView */
        ProjectView: {
            /** Name */
            name: string;
            /** Site */
            site: string;
            /** Description */
            description: string;
            /** Labels */
            labels: {
                [key: string]: string;
            };
            /**
             * Privileged
             * @description Whether it may hold clusters whose pods can take over their nodes.
             */
            privileged: boolean;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /** Deleting */
            deleting: boolean;
        };
        /** PromoteBody */
        PromoteBodyInput: {
            /**
             * Hold
             * @description Blue-green: only move the traffic, and keep the old pods, so that an abort moves it back at once.
             * @default false
             */
            hold?: boolean;
        };
        /**
         * Propagation
         * @enum {string}
         */
        Propagation: "Background" | "Foreground" | "Orphan";
        /**
         * Quota
         * @description What is unset has no limit.
         */
        Quota: {
            /** Clusters */
            clusters: number | null;
            /**
             * Members
             * @description Stopped ones too.
             */
            members: number | null;
            /**
             * Cpu
             * @description The requests of members, without sidecars; of the drivers of jobs that have not ended; and of workloads.
             */
            cpu: number | string | null;
            /**
             * Memory
             * @description The limits of the same.
             */
            memory: number | string | null;
            /**
             * Storage
             * @description Retained volumes too.
             */
            storage: number | string | null;
        };
        /**
         * Quota
         * @description What is unset has no limit.
         */
        QuotaInput: {
            /** Clusters */
            clusters?: number | null;
            /**
             * Members
             * @description Stopped ones too.
             */
            members?: number | null;
            /**
             * Cpu
             * @description The requests of members, without sidecars; of the drivers of jobs that have not ended; and of workloads.
             */
            cpu?: number | string | null;
            /**
             * Memory
             * @description The limits of the same.
             */
            memory?: number | string | null;
            /**
             * Storage
             * @description Retained volumes too.
             */
            storage?: number | string | null;
        };
        /** QuotaView */
        QuotaView: {
            limits: components["schemas"]["Quota"];
            /** Use */
            use: components["schemas"]["Use"][];
            /**
             * Stale
             * @description The site's mirror is behind, so these may no longer be true.
             */
            stale: boolean;
        };
        /** ReleaseBody */
        ReleaseBodyInput: {
            /**
             * Note
             * @description Why, for the history.
             * @default
             */
            note?: string;
            /**
             * Token
             * @description A plan's token: do exactly that, or nothing.
             */
            token?: string | null;
            strategy: components["schemas"]["ReleaseStrategyInput"];
            /**
             * Replicas
             * @description Of a canary, beside the present pods; 1 unless told. A blue-green release has as many as there are.
             */
            replicas?: number | null;
            /**
             * Spec
             * @description A merge patch of the pods' fields, such as `image`. The new pods also get the saved files.
             * @default {}
             */
            spec?: {
                [key: string]: unknown;
            };
        };
        /**
         * ReleasePhase
         * @enum {string}
         */
        ReleasePhase: "Starting" | "Failed" | "Ready" | "Switched" | "Promoting" | "Promoted" | "Aborting";
        /**
         * ReleaseStrategy
         * @enum {string}
         */
        ReleaseStrategy: "Canary" | "BlueGreen";
        /**
         * ReleaseStrategy
         * @enum {string}
         */
        ReleaseStrategyInput: "Canary" | "BlueGreen";
        /** ReleaseView */
        ReleaseView: {
            strategy: components["schemas"]["ReleaseStrategy"];
            phase: components["schemas"]["ReleasePhase"];
            /** Message */
            message: string;
            /** Replicas */
            replicas: number;
            /** Ready */
            ready: number;
            spec: components["schemas"]["PodFields"];
            /**
             * Files
             * @description The digest of each file, by path.
             */
            files: {
                [key: string]: string;
            };
            /**
             * Service
             * @description It reaches only the new pods.
             */
            service: string | null;
            /** Author */
            author: string | null;
            /** Note */
            note: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /** RenderedFile */
        RenderedFile: {
            /** Path */
            path: string;
            /**
             * Content
             * @description With secrets masked. Unset for a binary file, and once the plan has grown too large.
             */
            content: string | null;
        };
        /** RenderedMember */
        RenderedMember: {
            /** Name */
            name: string;
            /** Files */
            files: components["schemas"]["RenderedFile"][];
        };
        /** RequestBody */
        RequestBodyInput: {
            /**
             * Poduid
             * @description The pod that you are looking at. With it, repeating the call can never hit that pod's successor.
             */
            podUid?: string | null;
        };
        /**
         * Resources
         * @description CPU and memory for the `engine` container.
         */
        Resources: {
            /** @default {} */
            requests: components["schemas"]["Amounts"];
            /** @default {} */
            limits: components["schemas"]["Amounts"];
        };
        /**
         * Resources
         * @description CPU and memory for the `engine` container.
         */
        ResourcesInput: {
            /** @default {} */
            requests?: components["schemas"]["AmountsInput"];
            /** @default {} */
            limits?: components["schemas"]["AmountsInput"];
        };
        /** ResourcesPatch */
        ResourcesPatchInput: {
            requests?: components["schemas"]["AmountsPatchInput"] | null;
            limits?: components["schemas"]["AmountsPatchInput"] | null;
        };
        /** RestoreBody */
        RestoreBodyInput: {
            /**
             * Name
             * @description Of the new cluster.
             */
            name: string;
            /**
             * Time
             * @description For a point-in-time backup: `latest`, or a time with its offset. Unset: the data as the backup has it.
             */
            time?: string | null;
            /**
             * Spec
             * @description Fields of a cluster's spec. Each takes the place of the backup's.
             * @default {}
             */
            spec?: {
                [key: string]: unknown;
            };
        };
        /**
         * RestoreSpec
         * @description The backup that a new cluster starts from. It also gives the version, size and config that the spec omits.
         */
        RestoreSpec: {
            /** Backup */
            backup: string;
            /**
             * Time
             * @description Replays the archived log up to this time, or with `latest` to its end. Unset: the data as the backup has it.
             */
            time: string | null;
        };
        /**
         * RestoreSpec
         * @description The backup that a new cluster starts from. It also gives the version, size and config that the spec omits.
         */
        RestoreSpecInput: {
            /** Backup */
            backup: string;
            /**
             * Time
             * @description Replays the archived log up to this time, or with `latest` to its end. Unset: the data as the backup has it.
             */
            time?: string | null;
        };
        /** RetainedVolume */
        RetainedVolume: {
            /** Name */
            name: string;
            /** Cluster */
            cluster: string;
            /**
             * Clusterexists
             * @description If so, its member was scaled away, and scaling out takes the volume up again.
             */
            clusterExists: boolean;
            /** Engine */
            engine: string | null;
            /** Member */
            member: string | null;
            /** Capacity */
            capacity: string | null;
            /** Storageclass */
            storageClass: string | null;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /** Deleting */
            deleting: boolean;
        };
        /**
         * RevisionSummary
         * @description As much of a revision as the planner needs.
         */
        RevisionSummary: {
            /** Number */
            number: number;
            /** Version */
            version: string;
            /**
             * Content
             * @description See `content_digest`.
             */
            content: string;
            /** Pools */
            pools: {
                [key: string]: components["schemas"]["PoolRevision"];
            };
        };
        /** Rollout */
        Rollout: {
            /**
             * Revision
             * @description Unset while it is Pending or Refused.
             */
            revision: number | null;
            /** Id */
            id: string | null;
            state: components["schemas"]["RolloutState"];
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Author
             * @description Unset for a change that came through kubectl or Helm.
             */
            author: string | null;
            /**
             * Note
             * @default
             */
            note: string;
            /** Createdat */
            createdAt: string | null;
            /**
             * Restores
             * @description The earlier revision that it repeats.
             */
            restores: number | null;
            /** Version */
            version: string | null;
            /** Image */
            image: string | null;
            /**
             * Resources
             * @description By pool.
             * @default {}
             */
            resources: {
                [key: string]: components["schemas"]["Resources"];
            };
            /**
             * Files
             * @description The digest of each file, by path.
             * @default {}
             */
            files: {
                [key: string]: string;
            };
            /**
             * Members
             * @description Those that are pinned to it now.
             * @default []
             */
            members: string[];
        };
        /** RolloutBody */
        RolloutBodyInput: {
            /**
             * Revision
             * @description Go back to this revision's version, resources and files. Unset: roll out the saved files.
             */
            revision?: number | null;
            /**
             * Maxupdated
             * @description A canary: update this many members, then wait.
             */
            maxUpdated?: number | null;
            /**
             * Note
             * @description Why, for the history.
             * @default
             */
            note?: string;
            /**
             * Token
             * @description A plan's token: do exactly that, or nothing.
             */
            token?: string | null;
        };
        /** RolloutSpec */
        RolloutSpec: {
            /**
             * Maxupdated
             * @description A canary: update this many members, then wait. It holds for one revision, and never for a rollback.
             */
            maxUpdated: number | null;
            /**
             * Id
             * @description Names this change in the history. A new id also makes an unchanged maxUpdated hold again.
             */
            id: string | null;
            /**
             * Restores
             * @description With a new id and the spec of an earlier revision: go back to that revision's image and pod template too.
             */
            restores: number | null;
        };
        /** RolloutSpec */
        RolloutSpecInput: {
            /**
             * Maxupdated
             * @description A canary: update this many members, then wait. It holds for one revision, and never for a rollback.
             */
            maxUpdated?: number | null;
            /**
             * Id
             * @description Names this change in the history. A new id also makes an unchanged maxUpdated hold again.
             */
            id?: string | null;
            /**
             * Restores
             * @description With a new id and the spec of an earlier revision: go back to that revision's image and pod template too.
             */
            restores?: number | null;
        };
        /**
         * RolloutState
         * @enum {string}
         */
        RolloutState: "Pending" | "Refused" | "Progressing" | "Canary" | "Paused" | "Halted" | "Complete" | "Superseded";
        /** RunBody */
        RunBodyInput: {
            /**
             * Id
             * @description It ends the run's name, so a request that is repeated with it starts no second run.
             */
            id?: string | null;
        };
        /**
         * RunState
         * @enum {string}
         */
        RunState: "Running" | "Stopped" | "Debug";
        /**
         * RunState
         * @enum {string}
         */
        RunStateInput: "Running" | "Stopped" | "Debug";
        /** SavedArchive */
        SavedArchive: {
            /**
             * Folder
             * @description What was taken off the front of every path; empty if nothing was.
             */
            folder: string;
            /**
             * Skipped
             * @description What an operating system or version control left in the archive.
             */
            skipped: string[];
            /**
             * Files
             * @description Those that got a new version.
             */
            files: components["schemas"]["FileView"][];
            /** Warnings */
            warnings: components["schemas"]["FileWarning"][];
        };
        /** SavedFile */
        SavedFile: {
            /**
             * Version
             * @description 0 is the engine's default.
             */
            version: number;
            /**
             * Digest
             * @description Unset for a version that deleted the file. If the engine has a default for it, that stands in again.
             */
            digest: string | null;
            /** Size */
            size: number;
            /** Author */
            author: string | null;
            /**
             * Note
             * @default
             */
            note: string;
            /** Createdat */
            createdAt: string | null;
            /** Path */
            path: string;
            source: components["schemas"]["FileSource"];
            /** Readonly */
            readOnly: boolean;
            /** @description Against the revision that the cluster runs, or is rolling out. */
            state: components["schemas"]["FileState"];
            /** Warnings */
            warnings: components["schemas"]["FileWarning"][];
        };
        /** SecretKey */
        SecretKey: {
            /** Secret */
            secret: string;
            /** Key */
            key: string;
        };
        /** SecretKey */
        SecretKeyInput: {
            /** Secret */
            secret: string;
            /** Key */
            key: string;
        };
        /** Series */
        Series: {
            /**
             * Query
             * @description PromQL. Each selector holds `$cluster`, `$pods` or `$volumes`, which become the matchers for one cluster's own
             *     series, its pods' and its claims'. The only range is `[$window]`, which becomes one that suits the chart's step.
             */
            query: string;
            /**
             * Legend
             * @description Names each line. A label in braces stands for its value.
             * @default {member}
             */
            legend: string;
        };
        /**
         * SilenceBody
         * @description Either `alert`, or `project`, which `cluster` and then `member` narrow. Either `duration` or `endsAt`.
         */
        SilenceBodyInput: {
            /**
             * Alert
             * @description The id of one alert.
             */
            alert?: string | null;
            /**
             * Site
             * @description Of that alert. The platform's own alerts have the same id on every site.
             */
            site?: string | null;
            /** Project */
            project?: string | null;
            /** Cluster */
            cluster?: string | null;
            /** Member */
            member?: string | null;
            /**
             * Duration
             * @example 30m
             * @example 2h
             * @example 1d12h
             */
            duration?: string | null;
            /** Endsat */
            endsAt?: string | null;
            /** Reason */
            reason: string;
        };
        /** SilenceView */
        SilenceView: {
            /** Id */
            id: string;
            /** Site */
            site: string;
            /**
             * State
             * @enum {string}
             */
            state: "Pending" | "Active" | "Ended";
            /**
             * Project
             * @description Unset for one that is not confined to a project.
             */
            project: string | null;
            /** Cluster */
            cluster: string | null;
            /** Member */
            member: string | null;
            /** Alertname */
            alertName: string | null;
            /** Matchers */
            matchers: components["schemas"]["Matcher"][];
            /** Author */
            author: string;
            /** Reason */
            reason: string;
            /**
             * Startsat
             * Format: date-time
             */
            startsAt: string;
            /**
             * Endsat
             * Format: date-time
             */
            endsAt: string;
            /**
             * Foreign
             * @description It was made in Alertmanager and may cover other systems too, so it can be ended only there.
             */
            foreign: boolean;
        };
        /**
         * SiteBody
         * @description What is unset stays as it was.
         */
        SiteBodyInput: {
            /**
             * Kubeconfig
             * @description The file's content, with a token or certificates inline. A new site needs it.
             */
            kubeconfig?: string | null;
            /**
             * Context
             * @description Unset: its `current-context`.
             */
            context?: string | null;
            /** Prometheusurl */
            prometheusUrl?: string | null;
            /**
             * Alertmanagerurl
             * @description Either may hold a login, and either may be empty for none.
             */
            alertmanagerUrl?: string | null;
        };
        /** SiteDetail */
        SiteDetail: {
            /** Name */
            name: string;
            /**
             * Heartbeatat
             * @description When its mirror was last known to be current.
             */
            heartbeatAt: string | null;
            /**
             * Stale
             * @description What is shown of this site may be out of date.
             */
            stale: boolean;
            /**
             * @description Only while it is `Working` does the absence of an alert mean anything. `Unreachable` is said of Alertmanager;
             *     `NoHeartbeat` means that Prometheus is down or lacks Moorage's rules; a stale site's is `Unknown`.
             */
            alerting: components["schemas"]["Alerting"];
            /**
             * Own
             * @description The API's own site, which its settings describe.
             */
            own: boolean;
            /** Registered */
            registered: boolean;
            /** Server */
            server: string | null;
            /** Prometheusurl */
            prometheusUrl: string | null;
            /**
             * Alertmanagerurl
             * @description Both without any login that they hold.
             */
            alertmanagerUrl: string | null;
            /**
             * Problem
             * @description Why the API that answered cannot write to it: it is not registered, or no key opens its credentials.
             */
            problem: string | null;
            /**
             * Shadowed
             * @description Its namespaces that are hidden, because a project of that name is on another site.
             */
            shadowed: string[];
        };
        /** SiteView */
        SiteView: {
            /** Name */
            name: string;
            /**
             * Heartbeatat
             * @description When its mirror was last known to be current.
             */
            heartbeatAt: string | null;
            /**
             * Stale
             * @description What is shown of this site may be out of date.
             */
            stale: boolean;
            /**
             * @description Only while it is `Working` does the absence of an alert mean anything. `Unreachable` is said of Alertmanager;
             *     `NoHeartbeat` means that Prometheus is down or lacks Moorage's rules; a stale site's is `Unknown`.
             */
            alerting: components["schemas"]["Alerting"];
        };
        /**
         * Snippet
         * @description A further way to connect, with the same variables as `connect`.
         */
        Snippet: {
            /** Title */
            title: string;
            /** Text */
            text: string;
        };
        /**
         * Spec
         * @description The base spec. An engine may add fields, which its catalog entry's `specSchema` describes.
         */
        Spec: {
            /**
             * Replicas
             * @description How many members.
             */
            replicas: number | null;
            /**
             * Storageclass
             * @description For volumes that are made from now on. Unset: the site's default.
             */
            storageClass: string | null;
            /**
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources: components["schemas"]["Resources"];
            /**
             * Storage
             * @description The size of each member's volume. It can grow, and never shrinks.
             */
            storage: number | string | components["schemas"]["DeviceList"] | null;
            /**
             * Version
             * @description Unset: the engine's default when the cluster is created, and unchanged from then on.
             */
            version: string | null;
            /**
             * Pools
             * @description The engine's other pools.
             * @default {}
             */
            pools: {
                [key: string]: components["schemas"]["PoolSpec"];
            };
            /**
             * @default {
             *       "files": {},
             *       "secrets": []
             *     }
             */
            config: components["schemas"]["ConfigSpec"];
            /**
             * Members
             * @description By member name.
             * @default {}
             */
            members: {
                [key: string]: components["schemas"]["MemberSpec"];
            };
            /** @description Lets clients outside Kubernetes connect, at the addresses in `status.external`. */
            expose: components["schemas"]["ExposeSpec"] | null;
            /**
             * @default {
             *       "enabled": false,
             *       "projects": [],
             *       "cidrs": []
             *     }
             */
            networkPolicy: components["schemas"]["NetworkPolicySpec"];
            /** @default {} */
            rollout: components["schemas"]["RolloutSpec"];
            /**
             * Paused
             * @description Holds everything automatic, recreating a lost pod included. The engine's own failover goes on.
             * @default false
             */
            paused: boolean;
            /**
             * Pausedsteps
             * @description Holds only these steps.
             * @default []
             */
            pausedSteps: components["schemas"]["PausableStep"][];
            /**
             * Dependson
             * @description Clusters in this project that cannot be deleted while this one exists.
             * @default []
             */
            dependsOn: string[];
            /**
             * Dependencies
             * @description By engine, the existing cluster in this project to run on. Where none is named, one is made.
             * @default {}
             */
            dependencies: {
                [key: string]: string;
            };
            backup: components["schemas"]["BackupPlan"] | null;
            /** @description Only for a new cluster. */
            restore: components["schemas"]["RestoreSpec"] | null;
            /**
             * @description Whether volumes and credentials outlive the cluster.
             * @default Retain
             */
            deletionPolicy: components["schemas"]["DeletionPolicy"];
            /**
             * Adoptvolumes
             * @description Take over the volumes and credentials that a deleted cluster of this name left.
             * @default false
             */
            adoptVolumes: boolean;
        } & {
            [key: string]: unknown;
        };
        /**
         * Spec
         * @description The base spec. An engine may add fields, which its catalog entry's `specSchema` describes.
         */
        SpecInput: {
            /**
             * Replicas
             * @description How many members.
             */
            replicas?: number | null;
            /**
             * Storageclass
             * @description For volumes that are made from now on. Unset: the site's default.
             */
            storageClass?: string | null;
            /**
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources?: components["schemas"]["ResourcesInput"];
            /**
             * Storage
             * @description The size of each member's volume. It can grow, and never shrinks.
             */
            storage?: number | string | components["schemas"]["DeviceListInput"] | null;
            /**
             * Version
             * @description Unset: the engine's default when the cluster is created, and unchanged from then on.
             */
            version?: string | null;
            /**
             * Pools
             * @description The engine's other pools.
             * @default {}
             */
            pools?: {
                [key: string]: components["schemas"]["PoolSpecInput"];
            };
            /**
             * @default {
             *       "files": {},
             *       "secrets": []
             *     }
             */
            config?: components["schemas"]["ConfigSpecInput"];
            /**
             * Members
             * @description By member name.
             * @default {}
             */
            members?: {
                [key: string]: components["schemas"]["MemberSpecInput"];
            };
            /** @description Lets clients outside Kubernetes connect, at the addresses in `status.external`. */
            expose?: components["schemas"]["ExposeSpecInput"] | null;
            /**
             * @default {
             *       "enabled": false,
             *       "projects": [],
             *       "cidrs": []
             *     }
             */
            networkPolicy?: components["schemas"]["NetworkPolicySpecInput"];
            /** @default {} */
            rollout?: components["schemas"]["RolloutSpecInput"];
            /**
             * Paused
             * @description Holds everything automatic, recreating a lost pod included. The engine's own failover goes on.
             * @default false
             */
            paused?: boolean;
            /**
             * Pausedsteps
             * @description Holds only these steps.
             * @default []
             */
            pausedSteps?: components["schemas"]["PausableStepInput"][];
            /**
             * Dependson
             * @description Clusters in this project that cannot be deleted while this one exists.
             * @default []
             */
            dependsOn?: string[];
            /**
             * Dependencies
             * @description By engine, the existing cluster in this project to run on. Where none is named, one is made.
             * @default {}
             */
            dependencies?: {
                [key: string]: string;
            };
            backup?: components["schemas"]["BackupPlanInput"] | null;
            /** @description Only for a new cluster. */
            restore?: components["schemas"]["RestoreSpecInput"] | null;
            /**
             * @description Whether volumes and credentials outlive the cluster.
             * @default Retain
             */
            deletionPolicy?: components["schemas"]["DeletionPolicyInput"];
            /**
             * Adoptvolumes
             * @description Take over the volumes and credentials that a deleted cluster of this name left.
             * @default false
             */
            adoptVolumes?: boolean;
        } & {
            [key: string]: unknown;
        };
        /**
         * Strategy
         * @enum {string}
         */
        Strategy: "Rolling" | "Together";
        /** StreamFrame */
        StreamFrame: {
            /**
             * Cursor
             * @description Reconnect with the last one that you saw.
             */
            cursor: number;
            /**
             * Type
             * @description After `resync`, read your lists again: changes were missed. `heartbeat` comes only if it was asked for.
             * @enum {string}
             */
            type: "changed" | "deleted" | "resync" | "heartbeat";
            /**
             * Group
             * @default null
             */
            group: string | null;
            /**
             * Kind
             * @description A cluster's or a job's kind, or Pod, PersistentVolumeClaim, Event, File, Rollout, Backup, Database, Project,
             *     Engine, Node, Site, Alert, Silence, Deed, Workload or WorkloadPart.
             * @default null
             */
            kind: string | null;
            /**
             * Project
             * @default null
             */
            project: string | null;
            /**
             * Name
             * @default null
             */
            name: string | null;
            /**
             * Uid
             * @default null
             */
            uid: string | null;
            /**
             * Clusteruid
             * @description Of the cluster that it is, or belongs to; or the `id` of such a workload.
             * @default null
             */
            clusterUid: string | null;
            /**
             * Foreignkind
             * @description Set for an object of a registered kind. Look at it first: Rook's CephCluster is not Moorage's.
             * @default null
             */
            foreignKind: string | null;
            /**
             * Object
             * @description As GET gives it. Pods and volumes have Kubernetes' own shape.
             * @default null
             */
            object: {
                [key: string]: unknown;
            } | null;
        };
        /**
         * Table
         * @description Things inside a cluster, such as topics. Each is a row, with a metric for each column.
         */
        Table: {
            /**
             * Name
             * @description The metrics' label that names the row.
             */
            name: string;
            /** Title */
            title: string;
            /** Columns */
            columns: components["schemas"]["Column"][];
        };
        /** TableRow */
        TableRow: {
            /** Name */
            name: string;
            /**
             * Values
             * @description By the `metric` of each column. One that was not measured is left out.
             */
            values: {
                [key: string]: number;
            };
        };
        /**
         * TerminalEnd
         * @description The only text frame from the terminal, and its last. Output comes in binary frames.
         */
        TerminalEnd: {
            /**
             * Type
             * @enum {string}
             */
            type: "exit" | "error";
            /**
             * Code
             * @default null
             */
            code: number | null;
            /**
             * Message
             * @default
             */
            message: string;
        };
        /**
         * TerminalInput
         * @description A text frame to the terminal. A binary frame is input as it stands.
         */
        TerminalInput: {
            /**
             * Type
             * @constant
             */
            type: "input";
            /** Data */
            data: string;
        };
        /** TerminalResize */
        TerminalResize: {
            /**
             * Type
             * @constant
             */
            type: "resize";
            /** Columns */
            columns: number;
            /** Rows */
            rows: number;
        };
        /** TimelineBackup */
        TimelineBackup: {
            /** Name */
            name: string;
            phase: components["schemas"]["BackupPhase"];
            /** Message */
            message: string;
            /** Sizebytes */
            sizeBytes: number | null;
        };
        /** TimelineDeed */
        TimelineDeed: {
            action: components["schemas"]["Deed"];
            source: components["schemas"]["DeedSource"];
            /** Actor */
            actor: string;
            outcome: components["schemas"]["DeedOutcome"];
            /**
             * Subject
             * @description The command, backup, alert or member that it was about.
             */
            subject: string | null;
            /** Member */
            member: string | null;
            /** Note */
            note: string;
            /**
             * Changes
             * @description For SaveFiles, paths and their versions. A side is null where the file is absent.
             */
            changes: components["schemas"]["FieldChange"][];
            /**
             * Blockers
             * @description What a forced step overrode.
             */
            blockers: string[];
            /**
             * Until
             * @description The end of a silence.
             */
            until: string | null;
        };
        /**
         * TimelineEntry
         * @description It has one of the four parts, or a deed with the rollout that it began.
         */
        TimelineEntry: {
            /** Id */
            id: string;
            /**
             * At
             * Format: date-time
             */
            at: string;
            kind: components["schemas"]["TimelineKind"];
            deed: components["schemas"]["TimelineDeed"] | null;
            /** @description As it is now. Without a deed, it came through kubectl, Helm or a Database. */
            rollout: components["schemas"]["TimelineRollout"] | null;
            backup: components["schemas"]["TimelineBackup"] | null;
            event: components["schemas"]["EventView"] | null;
        };
        /**
         * TimelineKind
         * @enum {string}
         */
        TimelineKind: "Change" | "Rollout" | "Leader" | "File" | "Backup" | "Event" | "Pod";
        /** TimelineRollout */
        TimelineRollout: {
            /** Revision */
            revision: number | null;
            state: components["schemas"]["RolloutState"];
            /** Message */
            message: string;
            /** Restores */
            restores: number | null;
        };
        /** Token */
        Token: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            /** Expiresat */
            expiresAt: string | null;
            /** Projects */
            projects: string[] | null;
            level: components["schemas"]["Grant"] | null;
        };
        /** UpdateBody */
        UpdateBodyInput: {
            /**
             * Maxupdated
             * @description A canary: update this many members, then wait.
             */
            maxUpdated?: number | null;
            /**
             * Note
             * @default
             */
            note?: string;
        };
        /** Use */
        Use: {
            /**
             * Dimension
             * @enum {string}
             */
            dimension: "clusters" | "members" | "cpu" | "memory" | "storage";
            /**
             * Used
             * @description As a quantity.
             */
            used: string;
            /**
             * Share
             * @description Of the limit; above 1 if the quota was lowered, or kubectl went round it. Unset without a limit.
             */
            share: number | null;
            /** Exceeded */
            exceeded: boolean;
        };
        /**
         * UserBody
         * @description What is unset stays as it was.
         */
        UserBodyInput: {
            /**
             * Password
             * @description A new user needs one. Another one ends the user's console sessions.
             */
            password?: string | null;
            /** Admin */
            admin?: boolean | null;
            /** Disabled */
            disabled?: boolean | null;
        };
        /** UserView */
        UserView: {
            /** Name */
            name: string;
            /**
             * Admin
             * @description In their own right. A group can make them one too.
             */
            admin: boolean;
            /** Disabled */
            disabled: boolean;
            /**
             * Haspassword
             * @description Otherwise they log in through the provider.
             */
            hasPassword: boolean;
            /** Groups */
            groups: string[];
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /**
         * Verdict
         * @description An engine's answer to "may this member stop now?". It may, unless there is a blocker.
         */
        Verdict: {
            /**
             * Blockers
             * @default []
             */
            blockers: string[];
            /**
             * Warnings
             * @default []
             */
            warnings: string[];
            /**
             * Drainblockers
             * @description In place of `blockers` while scale-in takes its duties away, where that is safer than a stop.
             */
            drainBlockers: string[] | null;
            /**
             * Norebuild
             * @description Why the cluster would not get over the loss of this member's volume. No force overrides it.
             */
            noRebuild: string | null;
            /**
             * Duty
             * @description What it has to hand over before it stops, although it does not lead.
             */
            duty: string | null;
            /**
             * Idle
             * @description Its restart disturbs nothing, so a rollout neither prepares the engine for it nor waits for it to serve first.
             * @default false
             */
            idle: boolean;
        };
        /** Version */
        Version: {
            /** Version */
            version: string;
            /**
             * Upgradesfrom
             * @description The versions that can move here in one rollout, older or newer.
             * @default []
             */
            upgradesFrom: string[];
        };
        /**
         * Wait
         * @description A step that is due, and what holds it.
         */
        Wait: {
            /** Action */
            action: string;
            /** Member */
            member: string | null;
            /** Reasons */
            reasons: string[];
            /**
             * Forcible
             * @description Whether a Force request for the member would let it through.
             * @default false
             */
            forcible: boolean;
        };
        /**
         * WebUi
         * @description `spec.expose` leads to the engine's own pages, over HTTP.
         */
        WebUi: {
            /** Title */
            title: string;
            /**
             * Role
             * @description Only a member in this role is asked for them.
             */
            role: string | null;
        };
        /** WorkloadBody */
        WorkloadBodyInput: {
            /** @description Needed to create one. */
            kind?: components["schemas"]["WorkloadKindInput"] | null;
            /** @default {} */
            metadata?: components["schemas"]["BodyMetadataInput"];
            spec: components["schemas"]["WorkloadSpecInput"];
            /**
             * Files
             * @description All of its files, as text: they are saved, and rolled out with this write. Unset: those that run stay.
             */
            files?: {
                [key: string]: string;
            } | null;
            /**
             * Adopt
             * @description Lets a new workload take up what an earlier one of its name has left: volumes, or orphans.
             * @default false
             */
            adopt?: boolean;
        };
        /**
         * WorkloadKind
         * @enum {string}
         */
        WorkloadKind: "Deployment" | "StatefulSet" | "DaemonSet" | "Job" | "CronJob";
        /**
         * WorkloadKind
         * @enum {string}
         */
        WorkloadKindInput: "Deployment" | "StatefulSet" | "DaemonSet" | "Job" | "CronJob";
        /**
         * WorkloadPatch
         * @description A merge patch.
         */
        WorkloadPatchInput: {
            /**
             * Metadata
             * @description Only `labels`.
             * @default {}
             */
            metadata?: {
                [key: string]: unknown;
            };
            /**
             * Spec
             * @default {}
             */
            spec?: {
                [key: string]: unknown;
            };
        };
        /**
         * WorkloadPhase
         * @enum {string}
         */
        WorkloadPhase: "Progressing" | "Ready" | "Degraded" | "Running" | "Scheduled" | "Suspended" | "Succeeded" | "Failed" | "Deleting";
        /** WorkloadPod */
        WorkloadPod: {
            /** Name */
            name: string;
            /** Uid */
            uid: string;
            /**
             * Phase
             * @description Kubernetes' own, or Terminating.
             */
            phase: string;
            /** Ready */
            ready: boolean;
            /** Restarts */
            restarts: number;
            /** Containers */
            containers: components["schemas"]["Container"][];
            /** Node */
            node: string | null;
            /** Revision */
            revision: number | null;
            /**
             * Release
             * @description It is one of a release's new pods.
             */
            release: boolean;
            /**
             * Run
             * @description Its Job.
             */
            run: string | null;
            /** Exitcode */
            exitCode: number | null;
            /** Message */
            message: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
        };
        /** WorkloadRevision */
        WorkloadRevision: {
            /** Revision */
            revision: number;
            /** Current */
            current: boolean;
            /** Pods */
            pods: number;
            /** Author */
            author: string | null;
            /** Note */
            note: string;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            spec: components["schemas"]["PodFields"];
            /**
             * Files
             * @description The digest of each file, by path.
             */
            files: {
                [key: string]: string;
            };
        };
        /** WorkloadRolloutBody */
        WorkloadRolloutBodyInput: {
            /**
             * Note
             * @description Why, for the history.
             * @default
             */
            note?: string;
            /**
             * Token
             * @description A plan's token: do exactly that, or nothing.
             */
            token?: string | null;
            /**
             * Revision
             * @description Go back to this revision's pods and files. Unset: roll out the saved files.
             */
            revision?: number | null;
        };
        /** WorkloadRun */
        WorkloadRun: {
            /** Name */
            name: string;
            /** Uid */
            uid: string;
            /**
             * Startedby
             * @description Unset if the schedule started it.
             */
            startedBy: string | null;
            /**
             * Createdat
             * Format: date-time
             */
            createdAt: string;
            status: components["schemas"]["WorkloadStatus"];
        };
        /**
         * WorkloadSpec
         * @description A field that is not of the workload's kind is null.
         */
        WorkloadSpec: {
            /** Image */
            image: string;
            /**
             * Command
             * @default []
             */
            command: string[];
            /**
             * Args
             * @default []
             */
            args: string[];
            /** Workingdir */
            workingDir: string | null;
            /**
             * Env
             * @description For a viewer these values are `(hidden)`, as are commands and arguments.
             * @default {}
             */
            env: {
                [key: string]: string;
            };
            /**
             * Secretenv
             * @default {}
             */
            secretEnv: {
                [key: string]: components["schemas"]["SecretKey"];
            };
            /**
             * Secrets
             * @description Each is mounted at /secrets/NAME.
             * @default []
             */
            secrets: string[];
            /**
             * Ports
             * @description TCP. With any, a Deployment or a DaemonSet gets a Service of its name.
             * @default {}
             */
            ports: {
                [key: string]: number;
            };
            /**
             * @description Unless told, 50m of CPU is requested, and 256Mi is the memory's request and limit.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources: components["schemas"]["Resources"];
            readinessProbe: components["schemas"]["Probe"] | null;
            livenessProbe: components["schemas"]["Probe"] | null;
            startupProbe: components["schemas"]["Probe"] | null;
            /**
             * Runasuser
             * @description Also its group.
             * @default 1000
             */
            runAsUser: number;
            /**
             * Nodeselector
             * @default {}
             */
            nodeSelector: {
                [key: string]: string;
            };
            /**
             * Terminationgraceperiodseconds
             * @default 30
             */
            terminationGracePeriodSeconds: number;
            /**
             * Replicas
             * @description Deployment, StatefulSet. Where a PUT omits it, it stays.
             */
            replicas: number | null;
            /**
             * Maxsurge
             * @description Deployment, DaemonSet.
             */
            maxSurge: number | string | null;
            /**
             * Maxunavailable
             * @description Deployment, DaemonSet.
             */
            maxUnavailable: number | string | null;
            /**
             * Minreadyseconds
             * @description Deployment, StatefulSet, DaemonSet.
             */
            minReadySeconds: number | null;
            /**
             * Progressdeadlineseconds
             * @description Deployment.
             */
            progressDeadlineSeconds: number | null;
            /**
             * Volumes
             * @description StatefulSet: each pod's own, which outlive it. They cannot be changed.
             */
            volumes: {
                [key: string]: components["schemas"]["WorkloadVolume"];
            } | null;
            /**
             * Podmanagementpolicy
             * @description StatefulSet. It cannot be changed.
             */
            podManagementPolicy: ("OrderedReady" | "Parallel") | null;
            /**
             * Completions
             * @description Job, CronJob; as are the fields down to `ttlSecondsAfterFinished`.
             */
            completions: number | null;
            /** Parallelism */
            parallelism: number | null;
            /** Backofflimit */
            backoffLimit: number | null;
            /** Completionmode */
            completionMode: ("NonIndexed" | "Indexed") | null;
            /** Activedeadlineseconds */
            activeDeadlineSeconds: number | null;
            /**
             * Suspend
             * @description Where a PUT omits it, it stays.
             */
            suspend: boolean | null;
            /** Ttlsecondsafterfinished */
            ttlSecondsAfterFinished: number | null;
            /**
             * Schedule
             * @description CronJob, which needs it; as are all that follow.
             */
            schedule: string | null;
            /**
             * Timezone
             * @description UTC unless told.
             */
            timeZone: string | null;
            /**
             * Concurrencypolicy
             * @description Forbid unless told. Allow needs `activeDeadlineSeconds`.
             */
            concurrencyPolicy: ("Allow" | "Forbid" | "Replace") | null;
            /**
             * Startingdeadlineseconds
             * @description Kubernetes looks every 10 s, and would miss a shorter one.
             */
            startingDeadlineSeconds: number | null;
            /** Successfuljobshistorylimit */
            successfulJobsHistoryLimit: number | null;
            /** Failedjobshistorylimit */
            failedJobsHistoryLimit: number | null;
        };
        /**
         * WorkloadSpec
         * @description A field that is not of the workload's kind is null.
         */
        WorkloadSpecInput: {
            /** Image */
            image: string;
            /**
             * Command
             * @default []
             */
            command?: string[];
            /**
             * Args
             * @default []
             */
            args?: string[];
            /** Workingdir */
            workingDir?: string | null;
            /**
             * Env
             * @description For a viewer these values are `(hidden)`, as are commands and arguments.
             * @default {}
             */
            env?: {
                [key: string]: string;
            };
            /**
             * Secretenv
             * @default {}
             */
            secretEnv?: {
                [key: string]: components["schemas"]["SecretKeyInput"];
            };
            /**
             * Secrets
             * @description Each is mounted at /secrets/NAME.
             * @default []
             */
            secrets?: string[];
            /**
             * Ports
             * @description TCP. With any, a Deployment or a DaemonSet gets a Service of its name.
             * @default {}
             */
            ports?: {
                [key: string]: number;
            };
            /**
             * @description Unless told, 50m of CPU is requested, and 256Mi is the memory's request and limit.
             * @default {
             *       "requests": {},
             *       "limits": {}
             *     }
             */
            resources?: components["schemas"]["ResourcesInput"];
            readinessProbe?: components["schemas"]["ProbeInput"] | null;
            livenessProbe?: components["schemas"]["ProbeInput"] | null;
            startupProbe?: components["schemas"]["ProbeInput"] | null;
            /**
             * Runasuser
             * @description Also its group.
             * @default 1000
             */
            runAsUser?: number;
            /**
             * Nodeselector
             * @default {}
             */
            nodeSelector?: {
                [key: string]: string;
            };
            /**
             * Terminationgraceperiodseconds
             * @default 30
             */
            terminationGracePeriodSeconds?: number;
            /**
             * Replicas
             * @description Deployment, StatefulSet. Where a PUT omits it, it stays.
             */
            replicas?: number | null;
            /**
             * Maxsurge
             * @description Deployment, DaemonSet.
             */
            maxSurge?: number | string | null;
            /**
             * Maxunavailable
             * @description Deployment, DaemonSet.
             */
            maxUnavailable?: number | string | null;
            /**
             * Minreadyseconds
             * @description Deployment, StatefulSet, DaemonSet.
             */
            minReadySeconds?: number | null;
            /**
             * Progressdeadlineseconds
             * @description Deployment.
             */
            progressDeadlineSeconds?: number | null;
            /**
             * Volumes
             * @description StatefulSet: each pod's own, which outlive it. They cannot be changed.
             */
            volumes?: {
                [key: string]: components["schemas"]["WorkloadVolumeInput"];
            } | null;
            /**
             * Podmanagementpolicy
             * @description StatefulSet. It cannot be changed.
             */
            podManagementPolicy?: ("OrderedReady" | "Parallel") | null;
            /**
             * Completions
             * @description Job, CronJob; as are the fields down to `ttlSecondsAfterFinished`.
             */
            completions?: number | null;
            /** Parallelism */
            parallelism?: number | null;
            /** Backofflimit */
            backoffLimit?: number | null;
            /** Completionmode */
            completionMode?: ("NonIndexed" | "Indexed") | null;
            /** Activedeadlineseconds */
            activeDeadlineSeconds?: number | null;
            /**
             * Suspend
             * @description Where a PUT omits it, it stays.
             */
            suspend?: boolean | null;
            /** Ttlsecondsafterfinished */
            ttlSecondsAfterFinished?: number | null;
            /**
             * Schedule
             * @description CronJob, which needs it; as are all that follow.
             */
            schedule?: string | null;
            /**
             * Timezone
             * @description UTC unless told.
             */
            timeZone?: string | null;
            /**
             * Concurrencypolicy
             * @description Forbid unless told. Allow needs `activeDeadlineSeconds`.
             */
            concurrencyPolicy?: ("Allow" | "Forbid" | "Replace") | null;
            /**
             * Startingdeadlineseconds
             * @description Kubernetes looks every 10 s, and would miss a shorter one.
             */
            startingDeadlineSeconds?: number | null;
            /** Successfuljobshistorylimit */
            successfulJobsHistoryLimit?: number | null;
            /** Failedjobshistorylimit */
            failedJobsHistoryLimit?: number | null;
        };
        /** WorkloadStatus */
        WorkloadStatus: {
            phase: components["schemas"]["WorkloadPhase"];
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Observed
             * @description Whether Kubernetes' controller has seen the present spec.
             * @default true
             */
            observed: boolean;
            /**
             * Wanted
             * @description Pods; for a Job, completions.
             * @default 0
             */
            wanted: number;
            /**
             * Ready
             * @default 0
             */
            ready: number;
            /**
             * Updated
             * @default 0
             */
            updated: number;
            /**
             * Active
             * @description A Job's pods, or a CronJob's runs.
             * @default 0
             */
            active: number;
            /**
             * Succeeded
             * @default 0
             */
            succeeded: number;
            /**
             * Failed
             * @default 0
             */
            failed: number;
            /** Completedindexes */
            completedIndexes: string | null;
            /** Revision */
            revision: number | null;
            /** Startedat */
            startedAt: string | null;
            /** Finishedat */
            finishedAt: string | null;
            /** Lastscheduledat */
            lastScheduledAt: string | null;
            /** Lastsucceededat */
            lastSucceededAt: string | null;
            /**
             * Nextruns
             * @default []
             */
            nextRuns: string[];
        };
        /** WorkloadView */
        WorkloadView: {
            kind: components["schemas"]["WorkloadKind"];
            metadata: components["schemas"]["Metadata"];
            spec: components["schemas"]["WorkloadSpec"];
            status: components["schemas"]["WorkloadStatus"];
            release: components["schemas"]["ReleaseView"] | null;
            /** Service */
            service: string | null;
            /**
             * Id
             * @description The `clusterUid` of the stream's frames about it and its parts.
             */
            id: string;
            /** Etag */
            etag: string;
            /** Site */
            site: string;
            /**
             * Stale
             * @description The site's mirror is behind, so the status may no longer be true.
             */
            stale: boolean;
            /**
             * Filespending
             * @description The saved files differ from those that it runs or is rolling out.
             */
            filesPending: boolean;
        };
        /** WorkloadVolume */
        WorkloadVolume: {
            /** Path */
            path: string;
            /** Storage */
            storage: number | string;
            /** Storageclass */
            storageClass: string | null;
        };
        /** WorkloadVolume */
        WorkloadVolumeInput: {
            /** Path */
            path: string;
            /** Storage */
            storage: number | string;
            /** Storageclass */
            storageClass?: string | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    healthz: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    readyz: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getLoginWays: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LoginWays"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    login: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LoginInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    logout: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    beginProviderLogin: {
        parameters: {
            query?: {
                next?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            303: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    finishProviderLogin: {
        parameters: {
            query?: {
                state?: string;
                code?: string;
                error?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            303: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    changePassword: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordChangeInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listTokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Token_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createToken: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTokenInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    revokeToken: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listUsers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_UserView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putUser: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UserBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteUser: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listGroups: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_GroupView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getGroup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putGroup: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["GroupBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteGroup: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listGrants: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_GrantView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putGrant: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                kind: "users" | "groups";
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GrantBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    withdrawGrant: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                kind: "users" | "groups";
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getQuota: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QuotaView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putQuota: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["QuotaInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QuotaView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteQuota: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["QuotaView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listEngines: {
        parameters: {
            query?: {
                site?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_EngineView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getEngine: {
        parameters: {
            query?: {
                site?: string | null;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EngineView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    patchEngine: {
        parameters: {
            query?: {
                site?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EnginePatchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EngineView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listSites: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SiteView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getSite: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SiteDetail"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putSite: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SiteBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SiteDetail"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SiteDetail"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteSite: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SiteDetail"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listProjects: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ProjectView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getProject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putProject: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ProjectBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteProject: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProjectView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listClusters: {
        parameters: {
            query?: {
                project?: string | null;
                site?: string | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ClusterView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listProjectClusters: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ClusterView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getCluster: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putCluster: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Why, for the history. */
                note?: string;
            };
            header?: {
                /** @description Only create. */
                "If-None-Match"?: "*" | null;
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ClusterBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteCluster: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    patchCluster: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Why, for the history. */
                note?: string;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ClusterPatchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getConnection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    rotatePassword: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listBackups: {
        parameters: {
            query?: {
                project?: string | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_BackupView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listProjectBackups: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_BackupView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listClusterBackups: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_BackupView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    backUp: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["BackupBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackupView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackupView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getBackup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackupView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteBackup: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BackupView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    restoreBackup: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Why, for the history. */
                note?: string;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RestoreBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    nextRuns: {
        parameters: {
            query: {
                /** @description In cron's five fields. */
                schedule: string;
                timeZone?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NextRuns"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getBackupLocation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocationView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putBackupLocation: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BackupLocationInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocationView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocationView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteBackupLocation: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LocationView"] | components["schemas"]["Plan"] | null;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listDatabases: {
        parameters: {
            query?: {
                project?: string | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_DatabaseView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createDatabase: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DatabaseBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getDatabase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putDatabase: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DatabaseBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteDatabase: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    patchDatabase: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ClusterPatchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatabaseView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listJobs: {
        parameters: {
            query?: {
                project?: string | null;
                cluster?: string | null;
                /** @description Any of these. */
                phase?: components["schemas"]["JobPhase"][] | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_JobView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listProjectJobs: {
        parameters: {
            query?: {
                cluster?: string | null;
                /** @description Any of these. */
                phase?: components["schemas"]["JobPhase"][] | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_JobView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getJob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putJob: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["JobBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteJob: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    cancelJob: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getJobLogs: {
        parameters: {
            query?: {
                follow?: boolean;
                /** @description How many of the last lines. */
                tail?: number;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloads: {
        parameters: {
            query?: {
                project?: string | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkloadView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listProjectWorkloads: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkloadView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getWorkload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putWorkload: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
                /** @description Only create. */
                "If-None-Match"?: "*" | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WorkloadBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteWorkload: {
        parameters: {
            query?: {
                /** @description Background: it goes at once, and what it owns after. Foreground: it goes last. Orphan: only it goes. */
                propagation?: components["schemas"]["Propagation"];
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["DeletionPlan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    patchWorkload: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["WorkloadPatchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloadEvents: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_EventView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloadRollouts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkloadRevision_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    startWorkloadRollout: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["WorkloadRolloutBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    restartWorkload: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloadRuns: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkloadRun_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    runWorkload: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RunBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadRun"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadRun"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    startRelease: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReleaseBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    promoteRelease: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PromoteBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    abortRelease: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloadPods: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkloadPod_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteWorkloadPod: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                name: string;
                pod: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkloadPod"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getWorkloadLogs: {
        parameters: {
            query?: {
                follow?: boolean;
                /** @description Of the container before its last restart. */
                previous?: boolean;
                /** @description How many of the last lines. */
                tail?: number;
                container?: string;
            };
            header?: never;
            path: {
                pod: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloadFiles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FileView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getWorkloadFile: {
        parameters: {
            query?: {
                /** @description A saved version; 0 is the default. */
                version?: number | null;
                /** @description As that revision froze it. */
                revision?: number | null;
            };
            header?: never;
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    saveWorkloadFile: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedFile"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteWorkloadFile: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedFile"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listWorkloadFileVersions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FileVersion_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    diffWorkloadFiles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FileDiff_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    downloadWorkloadArchive: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": unknown;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    uploadWorkloadArchive: {
        parameters: {
            query?: {
                /** @description Also delete the saved files that the archive lacks. */
                replace?: boolean;
                /** @description How many folders to take off each path. Unset: those that wrap it. */
                strip?: number | null;
                /** @description Why, for the history. */
                note?: string;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedArchive"] | components["schemas"]["ArchivePlan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getWorkloadTree: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnershipTree"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getClusterTree: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnershipTree"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listLeftovers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Leftover_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteLeftover: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leftover"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listForeignKinds: {
        parameters: {
            query?: {
                /** @description Needed for a write where there are several. */
                site?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ForeignKindView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getForeignKind: {
        parameters: {
            query?: {
                /** @description Needed for a write where there are several. */
                site?: string | null;
            };
            header?: never;
            path: {
                /** @description The name of a registration. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignKindView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putForeignKind: {
        parameters: {
            query?: {
                /** @description Needed for a write where there are several. */
                site?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
                /** @description Only create. */
                "If-None-Match"?: "*" | null;
            };
            path: {
                /** @description The name of a registration. */
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ForeignKindBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignKindView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignKindView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteForeignKind: {
        parameters: {
            query?: {
                /** @description Needed for a write where there are several. */
                site?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                /** @description The name of a registration. */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignKindView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listForeignObjects: {
        parameters: {
            query?: {
                project?: string | null;
                /** @description The name of a registration. */
                foreignKind?: string | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ForeignObjectView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listProjectForeignObjects: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ForeignObjectView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listForeignObjectsOfKind: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ForeignObjectView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getForeignObject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignObjectView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    putForeignObject: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
                /** @description Only create. */
                "If-None-Match"?: "*" | null;
            };
            path: {
                name: string;
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ForeignObjectBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignObjectView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignObjectView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteForeignObject: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                name: string;
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignObjectView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    patchForeignObject: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                name: string;
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ForeignObjectPatchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ForeignObjectView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listForeignPods: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ForeignPodView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getForeignPodLogs: {
        parameters: {
            query?: {
                container?: string | null;
                follow?: boolean;
                previous?: boolean;
                /** @description How many of the last lines. */
                tail?: number;
            };
            header?: never;
            path: {
                pod: string;
                project: string;
                /** @description The name of a registration. */
                foreign_kind: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listMembers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_MemberView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    patchMember: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MemberPatchInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemberView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    restartMember: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RequestBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    switchoverMember: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RequestBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    rebuildMember: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RequestBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    forceMember: {
        parameters: {
            query?: {
                /** @description Override a safety refusal, for one step. It is audited. */
                force?: boolean;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RequestBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    updateCluster: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UpdateBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getLogs: {
        parameters: {
            query?: {
                follow?: boolean;
                /** @description Of the container before its last restart. */
                previous?: boolean;
                /** @description How many of the last lines. */
                tail?: number;
                container?: string;
            };
            header?: never;
            path: {
                member: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    runCommand: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                /** @description The `name` of one of the engine's `commands`. */
                command: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Acknowledgement"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    cancelCommand: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                /** @description The `name` of one of the engine's `commands`. */
                command: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClusterView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Metrics"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getChart: {
        parameters: {
            query?: {
                range?: "15m" | "1h" | "6h" | "24h" | "7d";
            };
            header?: never;
            path: {
                chart: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChartData"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getUsage: {
        parameters: {
            query?: {
                project?: string | null;
                site?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FleetUsage"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listAlerts: {
        parameters: {
            query?: {
                project?: string | null;
                cluster?: string | null;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AlertView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listSilences: {
        parameters: {
            query?: {
                project?: string | null;
                cluster?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SilenceView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    createSilence: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SilenceBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SilenceView"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SilenceView"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    endSilence: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                silence_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SilenceView"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listFiles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FileView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    getFile: {
        parameters: {
            query?: {
                /** @description A saved version; 0 is the default. */
                version?: number | null;
                /** @description As that revision froze it. */
                revision?: number | null;
            };
            header?: never;
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    saveFile: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedFile"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteFile: {
        parameters: {
            query?: {
                /** @description Why, for the history. */
                note?: string;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedFile"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listFileVersions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                path: string;
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FileVersion_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    diffFiles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_FileDiff_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    downloadArchive: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": unknown;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    uploadArchive: {
        parameters: {
            query?: {
                /** @description Also delete the saved files that the archive lacks. */
                replace?: boolean;
                /** @description How many folders to take off each path. Unset: those that wrap it. */
                strip?: number | null;
                /** @description Why, for the history. */
                note?: string;
                /** @description A plan's token: do exactly that, or nothing. */
                token?: string | null;
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedArchive"] | components["schemas"]["ArchivePlan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listRollouts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Rollout_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    startRollout: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RolloutBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rollout"] | components["schemas"]["Plan"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rollout"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    continueRollout: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: {
                /** @description The ETag that this write is based on. */
                "If-Match"?: string | null;
            };
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ContinueBodyInput"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rollout"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listEvents: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_EventView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listTimeline: {
        parameters: {
            query?: {
                /** @description Only these; it may be repeated. */
                kind?: components["schemas"]["TimelineKind"][] | null;
                /** @description Words that an entry must all have, in any case. */
                q?: string;
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
            };
            header?: never;
            path: {
                project: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TimelineEntry_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listVolumes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_RetainedVolume_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    deleteVolume: {
        parameters: {
            query?: {
                /** @description Change nothing, and answer with the plan. */
                dryRun?: boolean;
            };
            header?: never;
            path: {
                project: string;
                volume: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RetainedVolume"] | components["schemas"]["Plan"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listNodes: {
        parameters: {
            query?: {
                site?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_NodeView_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    listAudit: {
        parameters: {
            query?: {
                limit?: number;
                /** @description As found in `next`. */
                page?: string | null;
                /** @description Words that an entry must all have, in any case. */
                q?: string;
                /** @description A user, or a field manager. */
                actor?: string | null;
                project?: string | null;
                cluster?: string | null;
                /** @description It may be repeated. */
                action?: components["schemas"]["Deed"][] | null;
                /** @description It may be repeated. */
                outcome?: components["schemas"]["DeedOutcome"][] | null;
                source?: components["schemas"]["DeedSource"] | null;
                /** @description At or after this time. */
                since?: string | null;
                /** @description Before this time. */
                until?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AuditEntry_"];
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
    exportAudit: {
        parameters: {
            query?: {
                format?: "csv" | "jsonl";
                /** @description Words that an entry must all have, in any case. */
                q?: string;
                /** @description A user, or a field manager. */
                actor?: string | null;
                project?: string | null;
                cluster?: string | null;
                /** @description It may be repeated. */
                action?: components["schemas"]["Deed"][] | null;
                /** @description It may be repeated. */
                outcome?: components["schemas"]["DeedOutcome"][] | null;
                source?: components["schemas"]["DeedSource"] | null;
                /** @description At or after this time. */
                since?: string | null;
                /** @description Before this time. */
                until?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/jsonl": string;
                };
            };
            /** @description A problem */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["ProblemDocument"];
                };
            };
        };
    };
}
