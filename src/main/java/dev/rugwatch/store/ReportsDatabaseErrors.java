package dev.rugwatch.store;

import dev.rugwatch.model.RugwatchException;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import jakarta.persistence.PersistenceException;
import jakarta.transaction.RollbackException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes Hibernate fail as {@link Sql} does, so that a route answers 503 while the database is down. */
@InterceptorBinding
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@interface ReportsDatabaseErrors {
    /** Outside the interceptor of transactions, so that it sees a commit fail. */
    @Interceptor
    @ReportsDatabaseErrors
    @Priority(Interceptor.Priority.PLATFORM_BEFORE)
    class Translator {
        @AroundInvoke
        Object translate(InvocationContext call) throws Exception {
            try {
                return call.proceed();
            } catch (PersistenceException | RollbackException e) {
                throw new RugwatchException("cannot use the database", e);
            }
        }
    }
}
