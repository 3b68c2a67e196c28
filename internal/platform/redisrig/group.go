package redisrig

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

const (
	sentinels      = 3
	clusterMasters = 3
	clusterSlots   = 16384
)

// Group is servers that the site reaches by one URL.
type Group struct {
	URL     string
	Masters []*Server // as they were at the start
}

// hostPort spells an address as redis.conf does.
func hostPort(s *Server) string { return strings.Replace(s.Addr, ":", " ", 1) }

// Sentinel starts a master, a replica and three Sentinels, which fail over after a second of silence.
func (r *Rig) Sentinel(ctx context.Context) (*Group, error) {
	master, err := r.Single(ctx)
	if err != nil {
		return nil, err
	}
	replica, err := r.Single(ctx, "replicaof "+hostPort(master))
	if err != nil {
		return nil, err
	}
	if err := replica.says(ctx, "master_link_status:up", "info", "replication"); err != nil {
		return nil, err
	}
	watchers := make([]*Server, sentinels)
	for i := range watchers {
		watchers[i], err = r.Custom(ctx, []string{
			"sentinel monitor pastime " + hostPort(master) + " 2",
			"sentinel down-after-milliseconds pastime 1000", "sentinel failover-timeout pastime 3000",
		}, "--sentinel")
		if err != nil {
			return nil, err
		}
	}
	url := "redis+sentinel://" + watchers[0].Addr + "?master_name=pastime&username=" + strings.Replace(credentials, ":", "&password=", 1)
	for i, watcher := range watchers {
		if err := watcher.says(ctx, fmt.Sprint("slaves=1,sentinels=", sentinels), "info", "sentinel"); err != nil {
			return nil, err
		}
		if i > 0 {
			url += "&addr=" + watcher.Addr
		}
	}
	return &Group{URL: url, Masters: []*Server{master}}, nil
}

// Cluster starts three masters, each with so many replicas, which take over after a second of silence.
// It needs Redis 7.
func (r *Rig) Cluster(ctx context.Context, replicas int) (*Group, error) {
	timeout := "cluster-node-timeout 1000"
	if replicas == 0 {
		timeout = "cluster-node-timeout 60000" // Nobody could take over, so a busy machine should not look like a failure.
	}
	nodes, buses := make([]*Server, clusterMasters*(1+replicas)), []string{}
	for i := range nodes {
		bus, err := FreePort()
		if err != nil {
			return nil, err
		}
		if nodes[i], err = r.Single(ctx, "cluster-enabled yes", "cluster-port "+bus, timeout, "repl-ping-replica-period 1"); err != nil {
			return nil, err
		}
		buses = append(buses, bus)
	}
	if err := formCluster(ctx, nodes, buses); err != nil {
		return nil, fmt.Errorf("form a Cluster: %w", err)
	}
	return &Group{URL: "redis+cluster://" + credentials + "@" + nodes[0].Addr, Masters: nodes[:clusterMasters]}, nil
}

// formCluster makes masters of the first nodes, and replicas of the rest.
func formCluster(ctx context.Context, nodes []*Server, buses []string) (err error) {
	for i, node := range nodes {
		err = errors.Join(err, node.Admin.Do(ctx, "cluster", "set-config-epoch", i+1).Err())
		if i < clusterMasters {
			first, next := i*clusterSlots/clusterMasters, (i+1)*clusterSlots/clusterMasters
			err = errors.Join(err, node.Admin.ClusterAddSlotsRange(ctx, first, next-1).Err())
		}
		for j, earlier := range nodes[:i] {
			host, port, _ := strings.Cut(earlier.Addr, ":")
			err = errors.Join(err, node.Admin.Do(ctx, "cluster", "meet", host, port, buses[j]).Err())
		}
	}
	for i := clusterMasters; i < len(nodes) && err == nil; i++ {
		id, _ := nodes[i%clusterMasters].Admin.Do(ctx, "cluster", "myid").Text() // REPLICATE refuses an empty one.
		if err = nodes[i].says(ctx, "OK", "cluster", "replicate", id); err == nil {
			err = nodes[i].says(ctx, "master_link_status:up", "info", "replication")
		}
	}
	for _, node := range nodes {
		if err == nil {
			err = node.says(ctx, "cluster_state:ok", "cluster", "info")
		}
	}
	return err
}
